// Editing protobuf bytes without decoding them. What no edit touches is copied as it is, so unknown
// fields survive, and weights cost one copy.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace scanpad::rewrite {

// The bytes of an edited message, as runs of the original, of its edits and of new headers.
struct Spliced {
  std::vector<std::string_view> runs;
  uint64_t size = 0;
  std::deque<std::string> headers;

  [[nodiscard]] std::string Joined() const;
};

// A list of changes to one message. A string or message field, at any depth, is identified by its content: a
// view into the original bytes. Apply corrects the lengths of the messages that enclose an edit.
class Edits {
 public:
  // Replaces the field that has `content`, header included, by `fields`, which are encoded fields with their
  // own headers. Edits inside the old field then have no effect.
  void Replace(std::string_view content, std::string fields);
  void Remove(std::string_view content) { Replace(content, {}); }
  // Prepend and Append add `fields` at the start or the end of a message, which may be the outermost one.
  void Prepend(std::string_view message, std::string fields);
  void Append(std::string_view message, std::string fields);

  // A key for comparing lists of edits. Two lists have the same signature if they make the same edits of
  // `message` in the same order.
  [[nodiscard]] std::string Signature(std::string_view message) const;

  // `message` must be well formed. It and these edits must outlive the result.
  void Apply(std::string_view message, Spliced& result);

 private:
  enum class Kind : uint8_t { kReplace, kPrepend, kAppend };
  struct Edit {
    // Where the content starts. No two fields share that, since a header stands before each.
    const char* at;
    Kind kind;
    std::string fields;
  };
  class Splicer;

  void Add(std::string_view content, Kind kind, std::string fields);

  std::vector<Edit> edits_;
};

}  // namespace scanpad::rewrite
