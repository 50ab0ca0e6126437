#include "onnx/wrong_file.h"

#include <algorithm>
#include <array>

namespace scanpad {
namespace {

struct Signature {
  std::string_view start;
  const char* what;
};

constexpr const char* kJson = "JSON text, perhaps a server's error message";
constexpr const char* kText = "plain text; ONNX files are binary";
constexpr const char* kNotFound = "a server's 404 message; check the address";

constexpr std::array<Signature, 13> kSignatures = {{
    {"version https://git-lfs", "a Git LFS pointer; fetch the real file with `git lfs pull`"},
    {"<", "an HTML or XML page, perhaps a server's error page; check the address"},
    {"{", kJson},
    {"[", kJson},
    {"404", kNotFound},
    {"Not Found", kNotFound},
    {"Entry not found", kNotFound},
    {"PK\x03\x04", "a zip archive, perhaps a PyTorch checkpoint; unpack it, or export the model to ONNX"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
    {"\x93NUMPY", "a NumPy .npy file"},
    {"ir_version", "protobuf text; save it in the binary format"},
    {"\xFF\xFE", kText},
    {"\xFE\xFF", kText},
}};

// The tags and lengths of protobuf are mostly control characters, and text has none of those but tabs and
// line ends.
bool IsText(std::string_view file) {
  constexpr size_t kSample = 4096;
  const auto is_space = [](uint8_t byte) { return byte == '\t' || byte == '\n' || byte == '\r'; };
  // 0x80 to 0xBF only continue a character of UTF-8.
  if (!file.empty() && (file.front() & 0xC0) == 0x80) return false;
  return std::all_of(file.begin(), file.begin() + std::min(file.size(), kSample),
                     [&](uint8_t byte) { return (byte >= ' ' && byte < 0xFF) || is_space(byte); });
}

const char* Recognise(std::string_view file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (file.empty()) return "empty (0 bytes); the download may have failed";
  if (file.size() >= 8 && std::string_view(file.data() + 4, 4) == "ORTM")
    return "in onnxruntime's own .ort format";
  if (file.starts_with(kByteOrderMark)) file.remove_prefix(kByteOrderMark.size());
  while (!file.empty() && std::string_view(" \t\r\n").find(file.front()) != std::string_view::npos)
    file.remove_prefix(1);
  for (const Signature& signature : kSignatures) {
    if (file.starts_with(signature.start)) return signature.what;
  }
  return IsText(file) ? kText : nullptr;
}

}  // namespace

Status ExplainWrongFile(std::string_view file, const char* expected, Status decoded) {
  const char* const what = decoded.code() == Code::kInvalidModel ? Recognise(file) : nullptr;
  if (what == nullptr) return decoded;
  return InvalidModel("expected {}, but the file is {}", expected, what);
}

}  // namespace scanpad
