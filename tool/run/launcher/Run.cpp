#include "launcher/Run.h"
#include "launcher/Confirm.h"
#include "protocol/Messages.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

namespace run::launcher {

using protocol::Message;

class Run::Fields {
public:
  explicit Fields(std::string_view Text) : Rest(Text) {}

  std::string text() {
    const size_t End = Rest.find('\0');
    if (End == std::string_view::npos)
      throw std::out_of_range("a message ends early");
    return std::string(std::exchange(Rest, Rest.substr(End + 1)).substr(0, End));
  }
  uint64_t number() { return std::stoull(text()); }

private:
  std::string_view Rest;
};

static bool knowsLayers(const std::string &Loader) {
  std::ostringstream Contents;
  Contents << std::ifstream(Loader, std::ios::binary).rdbuf();
  return Contents.str().find("OPENCL_LAYERS") != std::string::npos;
}

const Frame &Remark::place() const {
  const auto Own = std::ranges::find_if(Stack, &Frame::isUsers);
  return Own == Stack.end() ? Stack.front() : *Own;
}

Run::Run(const Options &Given) : Given(Given) {
  if (!Given.Confirm.empty())
    Static = readReport(Given.Confirm);
}

/// The loader's frames are left out, and so are those of the C library that start the thread.
Remark Run::readRemark(Fields &From) {
  Remark Read{From.text(), {}};
  for (size_t Left = From.number(); Left > 0; --Left) {
    const std::string Module = std::filesystem::path(From.text()).lexically_normal();
    for (const Frame &Each : Names.framesAt(Module, From.number()))
      if (!std::filesystem::path(Module).filename().string().starts_with("libOpenCL."))
        Read.Stack.push_back(Each);
  }
  while (Read.Stack.size() > 1 &&
         (Read.Stack.back().Function == "_start" ||
          std::filesystem::path(Read.Stack.back().Module).filename() == "libc.so.6"))
    Read.Stack.pop_back();
  Read.Stack.resize(std::max<size_t>(Read.Stack.size(), 1));
  return Read;
}

const Finding *Run::addFinding(Fields &From) {
  const std::string Key = From.text();
  const size_t Index = From.number();
  const bool IsMinor = From.number();
  Finding New{static_cast<Check>(Index), std::string(CheckNames.at(Index).Category), {}};
  if (std::string Category = From.text(); !Category.empty())
    New.Category = std::move(Category);
  for (size_t Left = From.number(); Left > 0; --Left)
    New.Remarks.push_back(readRemark(From));

  std::string Lines = New.name();
  const Remark &Fault = New.Remarks.at(0);
  for (const Frame *Each = &Fault.place(); Each != Fault.Stack.data() + Fault.Stack.size(); ++Each)
    Lines += "\n" + (Each->Line ? Each->File + ":" + std::to_string(Each->Line) : Each->place());
  const bool Confirms = confirm(Static, New);
  const auto [Entry, IsNew] = ByLines.try_emplace(Lines, Findings.size());
  ByKey[Key] = Entry->second;
  if (IsNew)
    Findings.push_back(std::move(New));
  Finding &Kept = Findings[Entry->second];
  Kept.Count += !IsNew;
  if (Kept.IsShown || (IsMinor && !Given.IsStrict && !Confirms))
    return nullptr;
  Kept.IsShown = true;
  return &Kept;
}

const Finding *Run::receive(std::string_view Text) try {
  Fields From(Text);
  switch (static_cast<Message>(From.number())) {
  case Message::Loaded:
    IsLoaded = true;
    break;
  case Message::Bypassed:
    IdleLoaders.insert(From.text());
    break;
  case Message::Calls:
    Calls += From.number();
    break;
  case Message::Finding:
    return addFinding(From);
  case Message::Again: {
    Finding &Repeated = Findings[ByKey.at(From.text())];
    Repeated.Count += From.number();
    break;
  }
  case Message::Gap:
    Gaps.insert(From.text());
    break;
  }
  return nullptr;
} catch (const std::logic_error &) {
  Gaps.insert("a message from the program that could not be read");
  return nullptr;
}

std::vector<const Finding *> Run::revealFailedCalls() {
  std::vector<const Finding *> Revealed;
  for (Finding &Each : Findings)
    if (Each.By == Check::FailedCall && !std::exchange(Each.IsShown, true))
      Revealed.push_back(&Each);
  return Revealed;
}

std::vector<const Finding *> Run::shown() const {
  std::vector<const Finding *> Shown;
  for (const Finding &Each : Findings)
    if (Each.IsShown)
      Shown.push_back(&Each);
  return Shown;
}

std::string Run::failure() const {
  for (const std::string &Loader : IdleLoaders)
    if (!knowsLayers(Loader))
      return "the OpenCL loader " + Loader +
             " does not support layers; put ocl-icd 2.3 or the Khronos loader "
             "first in LD_LIBRARY_PATH";
  if (Calls)
    return "";
  if (!IsLoaded)
    return "the checker could not be loaded into the program, which may be static, set-uid or for "
           "another processor";
  if (!IdleLoaders.empty())
    return "no OpenCL call was intercepted: the program made none, or its loader found no driver "
           "or was not given OPENCL_LAYERS";
  return "no OpenCL call was intercepted: the program made none through libOpenCL.so.1, or ran it "
         "with another environment";
}

} // namespace run::launcher
