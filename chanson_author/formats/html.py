"""The playable page: one file that holds the player and its bundle, and asks for nothing else."""

import base64
import html
import json
import zlib

from chanson_author.bundle.reading import Bundle
from chanson_author.formats.rendered import one_line
from chanson_author.formats.stamp import stamp_of
from chanson_author.player.assets import player_script, player_style

_MOUNTS = {"telegrille": "mountPlayer", "boggle": "mountBoggle"}
_NO_SCRIPT = {"fr": "Ce jeu a besoin de JavaScript.", "en": "This game needs JavaScript."}

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, \
interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<meta name="chanson-puzzle" content="{stamp}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ max-width: 1360px; margin: 0 auto; background: #fbf8f1; }}
@media (prefers-color-scheme: dark) {{ body {{ background: #191816; }} }}
{style}</style>
</head>
<body>
<main id="puzzle"><noscript>{no_script}</noscript></main>
<script id="bundle" type="text/plain">{packed}</script>
<script type="module">
{script}
{{
  const packed = atob(document.getElementById("bundle").textContent);
  const bytes = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]).stream();
  const bundle = await new Response(bytes.pipeThrough(new DecompressionStream("deflate"))).json();
  {mount}(document.getElementById("puzzle"), bundle, {{ theme: "auto" }});
}}
</script>
</body>
</html>
"""


def to_html(bundle: Bundle) -> bytes:
    """A page that plays the bundle offline.

    The bundle is deflated, which keeps the page small and its source from spoiling the puzzle.
    """
    data = json.dumps(bundle.to_dict(), ensure_ascii=False, separators=(",", ":"))
    return _PAGE.format(
        language=html.escape(bundle.language),
        stamp=stamp_of(bundle),
        title=html.escape(one_line(bundle.title)),
        style=player_style(bundle.kind),
        no_script=_NO_SCRIPT.get(bundle.language, _NO_SCRIPT["en"]),
        packed=base64.b64encode(zlib.compress(data.encode("utf-8"), 9)).decode("ascii"),
        script=player_script(bundle.kind),
        mount=_MOUNTS[bundle.kind],
    ).encode("utf-8")
