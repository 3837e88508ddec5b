// What the site's scripts share.

export const byId = (id) => document.getElementById(id);
export const embedded = (id) => JSON.parse(byId(id).textContent);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const say = embedded("wording");

export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

export function warn(message) {
  byId("alert").textContent = message;
}

/** The API's answer. A failure throws an error that a player can read, with its `status`. */
export async function call(method, path, body, extra = {}) {
  const json = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const signal = AbortSignal.timeout(60_000);
  const response = await fetch(path, { method, signal, ...json, ...extra }).catch(() => null);
  if (response?.status === 204) return null;
  const data = await response?.json().catch(() => null);
  if (response?.ok && data) return data;
  throw Object.assign(new Error(data?.detail ?? say.offline), { status: response?.status });
}
