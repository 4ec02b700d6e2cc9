#!/usr/bin/env python3
"""The same as the installed `toadstool` command."""

from toadstool_config.cli import main

if __name__ == "__main__":
    main()
