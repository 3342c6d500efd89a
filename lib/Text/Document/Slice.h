#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The part of a slice that comes from one item.
struct Segment {
  enum Role : uint8_t {
    Subject, // what the slice is about
    Alias,   // an alias or the resources
    Frame,   // a container's header or brace
    Symbol,  // an op that a subject names, or its declaration
  };

  Range range;
  Role role = Subject;
  /// The range from the segment's first token to its last.
  Range code = {};
  /// The item has a body, value or content that the slice leaves out.
  bool isElided = false;
  /// A bracket that the item never closes.
  std::optional<Offset> unclosed = {};
};

/// Some items with all that they need, as a text that MLIR can parse alone.
/// Everything that is computed from a slice uses offsets into that text.
struct Slice {
  std::string text;
  /// The segments are in order, and tile the text.
  std::vector<Segment> segments;
  /// The symbols whose definitions are missing from the slice: they are in a
  /// quarantined item or, if the document is only an excerpt, nowhere.
  std::vector<std::string> quarantined;
  /// The chunk has several top-level ops, so none of them is the root module.
  bool hasImplicitModule = false;
  /// The slice's one segment is a whole chunk. For the rules, a worker divides
  /// the segment where MLIR's parser has found the items.
  bool isWhole = false;
  /// The slice's subject is only a `Run` of a function's lines.
  bool isRun = false;

  /// Returns a slice whose one subject is all of `text`.
  static Slice whole(std::string text);

  size_t segmentIndexAt(Offset offset) const;
  const Segment &segmentAt(Offset offset) const {
    return segments[segmentIndexAt(offset)];
  }
};

} // namespace llvmlsp
