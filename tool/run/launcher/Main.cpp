// cl-lint-run: runs a program under the checking layer, and prints what the layer finds.
#include "launcher/Child.h"
#include "launcher/Formats.h"

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

using namespace run::launcher;

/// Fails before a long run, and not after it. The file is left as it is.
static void checkOutput(const Options &Given) {
  std::vector<std::string> Inputs{Given.Confirm};
  for (char **Word = Given.Command; *Word; ++Word)
    Inputs.emplace_back(*Word);
  std::error_code Ignored;
  for (const std::string &Each : Inputs)
    if (std::filesystem::is_regular_file(Each, Ignored) &&
        std::filesystem::equivalent(Each, Given.Output, Ignored))
      throw Error("--output would overwrite '" + Each + "', which the run uses");
  const std::filesystem::path Path = std::filesystem::absolute(Given.Output);
  if (std::filesystem::is_directory(Path, Ignored))
    throw Error("cannot write '" + Given.Output + "': it is a folder");
  if (access((std::filesystem::exists(Path, Ignored) ? Path : Path.parent_path()).c_str(), W_OK) !=
      0)
    throw systemError("cannot write '" + Given.Output + "'");
}

static bool writeReport(const Run &Ended, const Options &Given, int Status) {
  std::ofstream File;
  if (!Given.Output.empty())
    File.open(Given.Output);
  std::ostream &Out = Given.Output.empty() ? std::cout : File;
  if (Given.As != Options::Text) {
    Out << (Given.As == Options::Json ? jsonOf(Ended, Given, Status) : sarifOf(Ended, Status));
  } else if (!Given.Output.empty()) {
    for (const Finding *Each : Ended.shown())
      Out << textOf(*Each);
    Out << summaryOf(Ended, Given);
  }
  if (!Out.flush())
    std::cerr << "cl-lint-run: error: cannot write the report: " << std::strerror(errno) << '\n';
  return Out.good();
}

int main(int Count, char **Words) try {
  const Options Given = parseOptions(Count, Words);
  if (!Given.Output.empty())
    checkOutput(Given);
  Run Current(Given);
  const int Status = runProgram(Given, [&](std::string_view Message) {
    if (const Finding *New = Current.receive(Message))
      std::cerr << textOf(*New);
  });
  if (Status != 0)
    for (const Finding *Each : Current.revealFailedCalls())
      std::cerr << textOf(*Each);
  if (WIFSIGNALED(Status))
    std::cerr << "cl-lint-run: the program was ended by a signal: " << strsignal(WTERMSIG(Status))
              << '\n';
  std::cerr << summaryOf(Current, Given);
  const bool IsWritten = writeReport(Current, Given, Status);
  if (Status != 0)
    endLike(Status);
  return !IsWritten || !Current.failure().empty() ? 2 : Current.shown().empty() ? 0 : 1;
} catch (const std::exception &Cause) {
  std::cerr << "cl-lint-run: error: " << printable(Cause.what()) << '\n';
  return 2;
}
