#pragma once

#include "Lsp/Server.h"
#include "Messages/Listing.h"

namespace llvmlsp {

struct TranslationScope;

struct TranslateParams : DocumentParams {
  bool isFunction = false;
  std::optional<lsp::Position> position;
  Output output;
  /// The `id` of a result that the client holds.
  std::optional<int64_t> since;
};
bool fromJSON(const json::Value &value, TranslateParams &params,
              json::Path path);

/// The result of `mlirLlvm/translate`.
struct Preview {
  struct Link {
    lsp::Range source;
    lsp::Range target;
  };
  struct Obstacle {
    std::string message;
    std::optional<lsp::Range> range = {};
    StringRef reason = "source";
  };

  struct LeftOut {
    lsp::Range range;
    std::string message;
  };

  /// Some whole lines that others have replaced.
  struct Span {
    int start, removed, added;

    /// Shifts `range` if it comes after the replaced lines.
    void move(lsp::Range &range) const {
      int by = range.start.line >= start + removed ? added - removed : 0;
      range.start.line += by;
      range.end.line += by;
    }
  };
  struct Patch {
    Span source, target;
  };

  int64_t version = 0;
  /// The part of the source in which a cursor gives this result.
  std::optional<lsp::Range> extent;
  /// The line on which the translated text starts.
  int firstLine = 0;
  /// The modules in `extent` that have a translation of their own.
  std::vector<lsp::Range> nested;
  std::optional<std::string> name;
  std::string text;
  std::vector<Link> links;
  std::vector<std::string> notes;
  /// The code that is left out, other than nested modules.
  std::vector<LeftOut> gaps;
  /// If there is an obstacle, `text` is the last good result.
  std::optional<Obstacle> obstacle;

  /// A result has an id if a later result can be a patch of it.
  std::optional<int64_t> id = {};
  /// If there is a patch, `text` and `links` are only what is new since the
  /// result that the client holds.
  std::optional<Patch> patch = {};

  void send(Reply reply) const;
};

/// Returns why `scope` does not translate, with the best message that is known.
Preview::Obstacle obstacleOf(const Server &server, File &file, Range scope,
                             const TranslateError &error);

/// Makes previews, and remembers the last good ones.
class Previews {
public:
  explicit Previews(Server &server) : server(server) {}

  using Callback = llvm::unique_function<void(const Preview &, Reply)>;
  void translate(File &file, const TranslateParams &params, Reply reply,
                 Callback done);
  void forget(StringRef uri) { lastGood.erase(uri); }

private:
  /// A request, once it is known what it is about.
  struct Job;
  void conclude(Job &job, Reply reply);

  /// Names what is shown, in a way that survives edits within it.
  struct Subject {
    Subject(const Document &document, Offset offset,
            const TranslationScope *scope, const TranslateParams &params);
    bool operator==(const Subject &) const = default;

    /// The header of the module or chunk, or else a function that has no name
    /// of its own.
    llvm::IntrusiveRefCntPtr<const Node> owner;
    std::string nameAndOptions;
  };

  struct Kept {
    Subject subject;
    /// If the preview has no `id`, only its text is kept.
    Preview preview;
    /// If the preview has an `id`, this is the text that it was translated
    /// from.
    std::string source;
  };

  /// Keeps a good preview, and makes it a patch if the client holds the one
  /// before. A stale preview gets the text that was kept.
  void exchange(Job &job);

  Server &server;
  /// The previews of each URI, with the latest last.
  llvm::StringMap<std::vector<Kept>> lastGood;
  int64_t lastId = 0;
};

} // namespace llvmlsp
