#include "onnx/splice.h"

#include <algorithm>

#include "onnx/encode.h"
#include "onnx/wire.h"

namespace scanpad::rewrite {

std::string Spliced::Joined() const {
  std::string bytes;
  for (const std::string_view run : runs) bytes += run;
  return bytes;
}

// Walks the bytes and the sorted edits together, and enters only the fields that hold an edit.
class Edits::Splicer {
 public:
  Splicer(const std::vector<Edit>& edits, Spliced& result) : edits_(edits), result_(result) {}

  void WriteMessage(std::string_view message) {
    const char* const end = message.data() + message.size();
    while (IsNext(message, Kind::kPrepend)) Write(edits_[next_++].fields);
    const size_t first_appended = next_;
    while (IsNext(message, Kind::kAppend)) ++next_;
    const size_t after_appended = next_;

    const char* copied = message.data();
    const char* field_start = message.data();
    for (WireReader reader(message); HasEditUpTo(end) && reader.Next(); field_start = reader.rest().data()) {
      const char* const field_end = reader.rest().data();
      if (!HasEditUpTo(field_end)) continue;
      Write({copied, field_start});
      copied = field_end;
      WriteField(reader.field(), reader.Bytes());
    }
    Write({copied, end});
    for (size_t i = first_appended; i < after_appended; ++i) Write(edits_[i].fields);
  }

 private:
  [[nodiscard]] bool IsNext(std::string_view content, Kind kind) const {
    return next_ < edits_.size() && edits_[next_].at == content.data() && edits_[next_].kind == kind;
  }

  // An edit at `end` itself is included, since the content of an empty field starts where that field ends.
  [[nodiscard]] bool HasEditUpTo(const char* end) const {
    return next_ < edits_.size() && edits_[next_].at <= end;
  }

  void Write(std::string_view run) {
    if (!run.empty()) result_.runs.push_back(run);
    result_.size += run.size();
  }

  void WriteField(uint32_t number, std::string_view content) {
    if (IsNext(content, Kind::kReplace)) {
      Write(edits_[next_].fields);
      while (HasEditUpTo(content.data() + content.size())) ++next_;
      return;
    }
    const size_t header_run = result_.runs.size();
    const uint64_t size_before = result_.size;
    result_.runs.emplace_back();
    WriteMessage(content);
    const std::string& header = result_.headers.emplace_back(FieldHeader(number, result_.size - size_before));
    result_.runs[header_run] = header;
    result_.size += header.size();
  }

  const std::vector<Edit>& edits_;
  Spliced& result_;
  size_t next_ = 0;
};

void Edits::Add(std::string_view content, Kind kind, std::string fields) {
  const char* const start = content.data();
  edits_.push_back({start, kind, std::move(fields)});
}

void Edits::Replace(std::string_view content, std::string fields) {
  Add(content, Kind::kReplace, std::move(fields));
}

void Edits::Prepend(std::string_view message, std::string fields) {
  Add(message, Kind::kPrepend, std::move(fields));
}

void Edits::Append(std::string_view message, std::string fields) {
  Add(message, Kind::kAppend, std::move(fields));
}

std::string Edits::Signature(std::string_view message) const {
  std::string signature;
  for (const Edit& edit : edits_)
    signature +=
        IntField(1, edit.at - message.data()) + BytesField(2 + static_cast<uint32_t>(edit.kind), edit.fields);
  return signature;
}

void Edits::Apply(std::string_view message, Spliced& result) {
  std::ranges::stable_sort(
      edits_, [](const Edit& a, const Edit& b) { return a.at != b.at ? a.at < b.at : a.kind < b.kind; });
  Splicer(edits_, result).WriteMessage(message);
}

}  // namespace scanpad::rewrite
