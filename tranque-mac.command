#!/bin/sh
# Double-click this on macOS. It finds a Python, and start.py does the rest.
for name in python3.13 python3.12 python3.11 python3; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, or only offers to install Xcode's tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'from __future__ import annotations' 2>/dev/null; then
    exec "$python" "$(dirname "$0")/start.py" "$@"
  fi
done
echo "Tranque necesita Python. Instala Python 3.13 (3.12 en macOS 12) desde python.org/downloads,"
echo "y vuelve a abrir este archivo."
echo
echo "Tranque needs Python. Install Python 3.13 (3.12 on macOS 12) from python.org/downloads,"
echo "and open this file again."
exit 1
