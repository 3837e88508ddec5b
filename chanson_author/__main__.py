"""Where the `chanson` command starts."""

import sys


def main() -> None:
    # The import is inside, so that Ctrl-C during it shows no traceback either.
    try:
        from chanson_author.cli import main as commands

        commands.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
