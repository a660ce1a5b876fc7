#include "frontend/recovery/Tokens.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cllint::frontend {
namespace {

class FileWatcher final : public PPCallbacks {
public:
  explicit FileWatcher(bool &IsInUsersFile) : IsInUsersFile(IsInUsersFile) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    IsInUsersFile = !SrcMgr::isSystem(Kind);
  }

private:
  bool &IsInUsersFile;
};

} // namespace

StringRef TokenLog::Entry::text() const { return Name ? Name->getName() : ""; }

void TokenLog::watch(Preprocessor &Source) {
  PP = &Source;
  PP->addPPCallbacks(std::make_unique<FileWatcher>(IsInUsersFile));
  PP->setTokenWatcher([this](const Token &Next) {
    HasEnded |= Next.is(tok::eof);
    if (IsInUsersFile && !Next.isAnnotation())
      All.push_back({Next.getLocation(), Next.getKind(),
                     Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr});
  });
}

void TokenLog::readAhead(size_t From, size_t Count) {
  for (unsigned Ahead = 0; Ahead < Count && All.size() < From + Count && !HasEnded; ++Ahead)
    // What follows a declaration's end may be an #include, or a #pragma that bears on the parse.
    if (All.back().is(tok::semi, tok::l_brace, tok::r_brace) || PP->LookAhead(Ahead).isAnnotation())
      return;
}

std::optional<size_t> TokenLog::indexOf(SourceLocation At) const {
  for (; Indexed < All.size(); ++Indexed)
    Indexes[All[Indexed].Where] = Indexed;
  const auto Found = Indexes.find(At);
  return Found == Indexes.end() ? std::nullopt : std::optional(Found->second);
}

size_t TokenLog::closing(size_t Opening) const {
  size_t At = Opening;
  for (int Depth = 0; At < All.size(); ++At) {
    Depth += All[At].is(tok::l_paren) - All[At].is(tok::r_paren);
    if (Depth == 0)
      break;
  }
  return At;
}

} // namespace cllint::frontend
