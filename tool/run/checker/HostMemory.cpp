#include "checker/HostMemory.h"
#include "checker/SharedMemory.h"
#include "process/Areas.h"

namespace run::checker {
namespace {

constexpr size_t MostTransfers = 1024;
constexpr size_t LargestSample = 4096;

struct Watched {
  size_t Count = 0;
};

/// Where there are no pages to protect, a copy of its first bytes at least shows a change.
class Transfer final : public Watch {
public:
  Transfer(CommandRef By, Span Bytes, bool Fills) : Watch(Bytes), By(std::move(By)), Fills(Fills) {
    ++the<Watched>().Count;
    forbid(Fills ? Forbid::Everything : Forbid::Writes);
    if (!hasPages())
      Sample = sample();
    if (!isWhole())
      reportGap("some accesses during non-blocking transfers, to memory that shares a page with "
                "other data");
  }
  ~Transfer() override { --the<Watched>().Count; }

  void compare() {
    if (Sample.empty())
      return;
    if (const std::vector<std::byte> Now = sample(); !Now.empty() && Now != Sample && !isBlind())
      report(fault(By->Where, "host memory changes, or goes out of scope,",
                   "make the command blocking, or wait for it first")
                 .note(Stack::here(), "it has changed by here"));
    Sample.clear();
  }

  void forget() {
    compare();
    IsOver = true;
    forbid(Forbid::Nothing);
  }

private:
  std::vector<std::byte> sample() const {
    std::vector<std::byte> Copy(std::min(bytes().size(), LargestSample));
    return peek({bytes().Begin, bytes().Begin + Copy.size()}, Copy.data())
               ? Copy
               : std::vector<std::byte>();
  }

  Finding fault(const Stack &Where, const std::string &What, const char *Advice) const {
    return {Check::UnfinishedTransfer, Where,
            What + " while the non-blocking " + By->name() + " may still be " +
                (Fills ? "filling" : "reading") + " it; " + Advice};
  }

  void touched(const Access &Made) override {
    if (Made.By && (Made.By->IsHeld || Made.By->follows(*By))) {
      if (Made.Writes)
        compare();
      return;
    }
    Sample.clear();
    report(fault(Made.Where, std::string("host memory is ") + Made.verb(),
                 "wait for the command first")
               .note(By->Where, "enqueued here, and nothing has waited for it since"));
  }

  void freed(const Stack &Where) override {
    Sample.clear();
    if (!std::exchange(IsOver, true))
      report(fault(By->Where, "host memory is freed",
                   "make the command blocking, or wait for it first")
                 .note(Where, "freed here"));
  }

  CommandRef By;
  bool Fills, IsOver = false;
  std::vector<std::byte> Sample;
};

} // namespace

void checkHostSize(Span Bytes) {
  if (const std::optional<Area> Block = areaAround(Bytes.Begin);
      Block && Bytes.End > Block->Bytes.End)
    explain(fault(Check::TransferSize,
                  callName() + " takes " + bytes(Bytes.size()) + " of host memory that has only " +
                      std::to_string(Block->Bytes.End - Bytes.Begin) + "; pass its real size"));
}

void watchTransfer(const CommandRef &By, Span Bytes, bool Fills) {
  if (By->isFinished())
    return;
  if (the<Watched>().Count >= MostTransfers)
    return reportGap("the memory of transfers beyond " + std::to_string(MostTransfers) +
                     " unfinished ones");
  afterwards([By, Own = std::make_shared<Transfer>(By, Bytes, Fills)] {
    if (By->isFinished())
      Own->compare();
    return By->isFinished();
  });
}

void forgetTransfers(Span Bytes) {
  for (Transfer *Each : allOn<Transfer>(Bytes))
    Each->forget();
}

} // namespace run::checker
