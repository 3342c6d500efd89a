# RUN: %python %s

from lsp import Client, text_of

FIRST = 'llvm.func @_ZN5shape4areaEv()\n// -----\nllvm.func @"größe"() {\n  %0 = llvm.add\nllvm.func @after()\n'
SECOND = "module {\n  llvm.mlir.global @area_total() : i32\n}\n"

with Client(capabilities={}) as client:
    documents = {uri: client.open(text, uri) for uri, text in (("file:///a.mlir", FIRST), ("untitled:b", SECOND))}

    def search(query):
        found = client.request("workspace/symbol", {"query": query})
        return sorted((text_of(documents[each["location"]["uri"]].text, each["location"]["range"]),
                       each["containerName"]) for each in found)

    assert search("area") == [("@_ZN5shape4areaEv", "_ZN5shape4areaEv"), ("@area_total", "")]
    # Editors match the query against the name once more, so that must be the spelling that matched.
    for query, name in ("Shape::ar", "shape::area()"), ("_ZN5sh", "_ZN5shape4areaEv"), ("@area_t", "@area_total"):
        assert [each["name"] for each in client.request("workspace/symbol", {"query": query})] == [name]
    assert search("@grö") == [('@"größe"', "")]
    assert len(search("")) == 4

    # A client that knows no hierarchy gets the outline as a list.
    assert [each["name"] for each in documents["untitled:b"].ask("textDocument/documentSymbol")] == ["area_total"]
    assert documents["file:///a.mlir"].ask("textDocument/documentSymbol")[0]["name"] == "shape::area()"
    documents["untitled:b"].close()
    assert search("total") == []
