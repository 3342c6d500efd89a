"""hover.py FILE [SERVER-OPTION...]: prints the hover at each ‸ in the file."""

import sys

from lsp import Client, cursors, read, text_of

text, places = cursors(read(sys.argv[1]))
with Client(*sys.argv[2:]) as client:
    document = client.open(text)
    document.diagnostics()
    for place in places:
        hover = document.ask("textDocument/hover", position=place)
        if hover:
            print(f"hover «{text_of(text, hover['range'])}»\n{hover['contents']['value']}")
        else:
            print(f"no hover on line {place['line'] + 1}")
