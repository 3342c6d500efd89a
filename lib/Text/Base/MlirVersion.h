#pragma once

namespace llvmlsp {

/// What is known of the version of MLIR that a text is for.
struct MlirVersion {
  /// The oldest version that we read, and the one that we are built on.
  static constexpr unsigned kOldest = 15, kOwn = 22;

  /// The version that the user has given, or 0.
  unsigned stated = 0;
  /// Some text of the same file has the syntax of a newer version than ours.
  bool isSeenNewer = false;

  bool isOlder() const { return stated != 0 && stated < kOwn; }
  bool isNewer() const { return stated != 0 ? stated > kOwn : isSeenNewer; }

  /// Whether the text may have a spelling that starts with `version`, if that
  /// is newer than ours, or that ends with it, if it is older.
  bool allows(unsigned version) const {
    return version < kOwn ? isOlder() && stated <= version
                          : stated == 0 || stated >= version;
  }
};

} // namespace llvmlsp
