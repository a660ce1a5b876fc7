#if CL_LINT_HAS_LSP
#include "lsp/Inbox.h"

#include "llvm/Support/Errno.h"
#include <unistd.h>

namespace cllint::tool {

using llvm::lsp::ErrorCode;

/// The parser recurses, so it must not be given brackets without end.
static bool isTooDeep(llvm::StringRef Json) {
  constexpr int Deepest = 256;
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Json.size() && Depth <= Deepest; ++At)
    if (Json[At] == '\\')
      ++At;
    else if (Json[At] == '"')
      IsInString = !IsInString;
    else if (!IsInString)
      Depth += (Json[At] == '[' || Json[At] == '{') - (Json[At] == ']' || Json[At] == '}');
  return Depth > Deepest;
}

bool Inbox::readMore() {
  For.awaitInput();
  char Block[1 << 16];
  const ssize_t Size = llvm::sys::RetryAfterSignal(-1, read, STDIN_FILENO, +Block, sizeof(Block));
  HasEnded = Size <= 0;
  Unread.append(Block, HasEnded ? 0 : Size);
  return !HasEnded;
}

bool Inbox::isWellFormed(llvm::StringRef Json) {
  llvm::Expected<llvm::json::Value> Parsed =
      isTooDeep(Json) ? llvm::createStringError("it is nested too deeply")
                      : llvm::json::parse(Json);
  if (!Parsed) {
    For.refuse(nullptr, ErrorCode::ParseError,
               "the message is no JSON: " + toString(Parsed.takeError()));
    return false;
  }
  const llvm::json::Object *Message = Parsed->getAsObject();
  const llvm::json::Value *Id = Message ? Message->get("id") : nullptr;
  const std::optional<llvm::StringRef> Method =
      Message ? Message->getString("method") : std::nullopt;
  if (!Method || Message->getString("jsonrpc") != "2.0") {
    For.refuse(Id ? *Id : nullptr, ErrorCode::InvalidRequest,
               "the message is no JSON-RPC 2.0 request");
    return false;
  }
  const std::optional<ErrorCode> Objection = For.objection(*Method);
  if (Objection && Id)
    For.refuse(*Id, *Objection, "the server is not initialized, or has been shut down");
  return !Objection;
}

llvm::LogicalResult Inbox::readStandardMessage(std::string &Json) {
  constexpr llvm::StringLiteral Blank = "\r\n\r\n", Field = "Content-Length:";
  constexpr size_t Longest = 1 << 28;
  while (!llvm::StringRef(Unread).contains(Blank))
    if (!readMore())
      return llvm::failure();
  const size_t Start = Unread.find(Blank) + Blank.size();
  // The body of a message that was refused lies before the field.
  const llvm::StringRef Header = llvm::StringRef(Unread).take_front(Start);
  const size_t At = Header.rfind_insensitive(Field);
  size_t Length = 0;
  if (At == llvm::StringRef::npos ||
      Header.substr(At + Field.size()).split('\r').first.trim().getAsInteger(10, Length) ||
      Length > Longest) {
    For.refuse(nullptr, ErrorCode::ParseError, "the message has no usable Content-Length");
    Unread.erase(0, Start);
    return llvm::failure();
  }
  while (Unread.size() < Start + Length)
    if (!readMore())
      return llvm::failure();
  Json = Unread.substr(Start, Length);
  Unread.erase(0, Start + Length);
  return llvm::success(isWellFormed(Json));
}

} // namespace cllint::tool
#endif
