// What a run has shown, put together from the messages of its processes.
#pragma once

#include "launcher/Options.h"
#include "launcher/Symbols.h"

#include <set>

namespace run::launcher {

struct Remark {
  std::string Text;
  /// Innermost first; never empty.
  std::vector<Frame> Stack;

  /// The innermost frame in the user's own code.
  const Frame &place() const;
};

struct Finding {
  Check By;
  std::string Category;
  /// The fault, and then the notes.
  std::vector<Remark> Remarks;
  size_t Count = 1;
  bool IsShown = false;

  std::string name() const { return std::string(nameOf(By).Name); }
};

/// A finding of cl-lint's.
struct StaticFinding {
  struct Place {
    std::string File;
    int Line = 0, Column = 0;
  };

  std::string Check, Message, Function;
  /// The fault, and then the notes.
  std::vector<Place> Places;
  bool IsConfirmed = false;
};

class Run {
public:
  explicit Run(const Options &Given);

  /// Gives the finding if the message makes it one to show. A malformed message is dropped.
  const Finding *receive(std::string_view Message);

  /// The program has failed, so the calls that seemed to be mere questions may be why. Gives them.
  std::vector<const Finding *> revealFailedCalls();

  std::vector<const Finding *> shown() const;
  size_t hidden() const { return Findings.size() - shown().size(); }
  /// Why OpenCL calls went unchecked, or may have; empty if none did.
  std::string failure() const;

  std::vector<StaticFinding> Static;
  std::set<std::string> Gaps;
  size_t Calls = 0;

private:
  class Fields;

  const Finding *addFinding(Fields &From);
  Remark readRemark(Fields &From);

  const Options &Given;
  Symbols Names;
  std::vector<Finding> Findings;
  /// By the layer's key, and by check and source lines: one line may be several instructions.
  std::map<std::string, size_t> ByKey, ByLines;
  bool IsLoaded = false;
  std::set<std::string> IdleLoaders;
};

} // namespace run::launcher
