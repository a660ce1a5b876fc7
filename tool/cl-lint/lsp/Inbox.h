// The client's messages. LLVM's own reader blocks, trusts a length of any size, and stops at the
// first message that is no JSON-RPC.
#pragma once

#include "llvm/Support/LSP/Transport.h"

namespace cllint::tool {

class Inbox final : public llvm::lsp::JSONTransportInput {
public:
  struct Owner {
    virtual ~Owner() = default;
    /// Does other work until the standard input can be read.
    virtual void awaitInput() = 0;
    virtual void refuse(llvm::json::Value Id, llvm::lsp::ErrorCode Code,
                        const std::string &Why) = 0;
    /// Empty if a request for that method may be handled now.
    virtual std::optional<llvm::lsp::ErrorCode> objection(llvm::StringRef Method) const = 0;
  };

  explicit Inbox(Owner &For) : For(For) {}

  bool hasError() const override { return false; }
  bool isEndOfInput() const override { return HasEnded; }
  llvm::LogicalResult readDelimitedMessage(std::string &) override { return llvm::failure(); }
  llvm::LogicalResult readStandardMessage(std::string &Json) override;

private:
  bool readMore();
  bool isWellFormed(llvm::StringRef Json);

  Owner &For;
  std::string Unread;
  bool HasEnded = false;
};

} // namespace cllint::tool
