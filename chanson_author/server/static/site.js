// Every page: local times, signing out, and the forms.

import { byId, call, warn } from "./common.js";

for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "full", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

byId("sign-out")?.addEventListener("click", () =>
  call("DELETE", "/api/session").then(() => location.assign("/"), (error) => warn(error.message)));

/** Send a form as JSON, then go where `destination(answer)` says. */
function sendAsJson(form, destination) {
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      location.assign(destination(await call("POST", form.action, Object.fromEntries(new FormData(form)))));
    } catch (error) {
      form.querySelector(".fault").textContent = error.message;
    } finally {
      button.disabled = false;
    }
  });
}

sendAsJson(byId("account"), () => byId("account").dataset.next);
sendAsJson(byId("opening"), (round) => `/rounds/${round.id}`);
