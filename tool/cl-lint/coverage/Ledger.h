// Holds what the files' text shows against what the compiler made of it and what the engine ran.
#pragma once

#include "coverage/Unchecked.h"
#include "parse/Units.h"
#include <set>

namespace cllint::tool {

/// What became of one file.
struct Account {
  /// In order.
  std::vector<Unchecked> Lost;
  size_t Checked = 0, Extensions = 0;
  /// The code in which a finding may have been missed: what is under an #if that is off, and each
  /// function with an error or an unchecked call.
  std::vector<LineRange> Doubtful;
};

class Ledger {
public:
  explicit Ledger(const Project &P) : P(P) {}

  /// The unit must stay where it is.
  void add(size_t File, const Unit &Parsed);
  void addChecked(llvm::ArrayRef<Position> Calls);
  /// The calls in that branch are in no build, and do not count.
  void ruleOut(const std::string &File, uint32_t Branch) { Files[File].Impossible.insert(Branch); }

  /// True if the line was under an #if that is off, whenever its file was read.
  bool isOff(const std::string &File, uint32_t Line) const;
  /// The main file of the parse that speaks for this one.
  std::optional<size_t> readerOf(const std::string &File) const;
  /// True if some parse has come to a call that is typed in the file.
  bool hasMetCallIn(const std::string &File) const;
  const FilesRead &read() const { return Read; }
  /// The files that were read or have calls, among them some that are not the project's.
  auto files() const { return llvm::make_first_range(Files); }
  /// `Failure` tells why the file could not be analysed, if so.
  Account account(const std::string &File, llvm::StringRef Failure) const;

private:
  /// Something that a parse has met, with that parse and its main file.
  template <typename T> struct Met {
    const T *What = nullptr;
    const Unit *In = nullptr;
    size_t Main = 0;
  };
  struct Page {
    /// The best reading of each call, and the calls that the engine ran.
    std::map<Position, Met<Unit::Call>> Calls;
    std::set<Position> Checked;
    /// The line and column of each name.
    std::set<std::pair<uint32_t, uint32_t>> Typed;
    /// By line.
    std::map<uint32_t, Met<Complaint>> Errors;
    std::set<LineRange> Functions;
    /// The file's own parse, or else the first that read it.
    const Unit *Reader = nullptr;
    size_t ReaderMain = 0;
    std::set<uint32_t> Impossible;
  };
  class Audit;

  const Project &P;
  FilesRead Read;
  std::map<std::string, Page> Files;
};

} // namespace cllint::tool
