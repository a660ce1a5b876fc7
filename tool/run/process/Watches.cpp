#include "process/Watches.h"
#include "process/Areas.h"
#include "process/Faults.h"
#include "process/Report.h"
#include "process/Threads.h"

#include <atomic>
#include <map>
#include <set>
#include <sys/mman.h>

namespace run::process {
namespace {

/// How many watches lie in each 64 KiB of the address space, folded into a small table.
std::array<std::atomic<uint32_t>, 1 << 14> Nearby;

/// Visits the entries for Bytes until Visit returns true.
template <typename Visitor> bool anyNearby(Span Bytes, Visitor Visit) {
  const size_t First = Bytes.Begin >> 16, Last = std::min(Bytes.End >> 16, First + Nearby.size());
  for (size_t Each = First; Each <= Last; ++Each)
    if (Visit(Nearby[Each % Nearby.size()]))
      return true;
  return false;
}

bool forbids(Forbid Level, const Access &Made) {
  return Level == Forbid::Everything || (Level == Forbid::Writes && Made.Writes);
}

} // namespace

class Watches {
public:
  static Span reach(const Watch &Of) { return Of.Bytes.hull(Of.Pages); }

  void add(Watch &New) {
    ByStart.emplace(reach(New).Begin, &New);
    Sizes.insert(reach(New).size());
    anyNearby(reach(New), [](auto &Count) { return ++Count, false; });
  }

  void remove(Watch &Old) {
    ByStart.erase({reach(Old).Begin, &Old});
    Sizes.erase(Sizes.find(reach(Old).size()));
    Lifted.erase(&Old);
    anyNearby(reach(Old), [](auto &Count) { return --Count, false; });
  }

  std::vector<Watch *> on(Span Bytes) const {
    std::vector<Watch *> Found;
    const size_t Longest = Sizes.empty() ? 0 : std::min(*Sizes.rbegin(), Bytes.Begin);
    for (auto It = ByStart.lower_bound({Bytes.Begin - Longest, nullptr});
         It != ByStart.end() && It->first < Bytes.End; ++It)
      if (reach(*It->second).overlaps(Bytes))
        Found.push_back(It->second);
    return Found;
  }

  /// A page gets the strictest protection that any of its watches asks for.
  void update(Watch &Changed) {
    const Forbid Level = Changed.IsLifted || !Changed.hasPages() || isOnLoan(Changed.Pages)
                             ? Forbid::Nothing
                             : Changed.Wanted;
    if (Level == Changed.Applied)
      return;
    Changed.Applied = Level;
    protect(Changed.Pages, Level);
    const std::vector<Watch *> Others = on(Changed.Pages);
    for (const Forbid Stricter : {Forbid::Writes, Forbid::Everything})
      for (const Watch *Each : Others)
        if (Stricter > Level && Each->Applied == Stricter)
          protect(Each->Pages.common(Changed.Pages), Stricter);
  }

  void updateAll(Span Bytes) {
    for (Watch *Each : on(Bytes))
      update(*Each);
  }

  void touch(const Access &Made) {
    for (Watch *Each : on(Made.Bytes))
      if (forbids(Each->Wanted, Made) && !Each->IsLifted) {
        // A command borrows the memory for itself.
        if (!Made.By)
          lift(*Each);
        if (Each->Bytes.overlaps(Made.Bytes))
          Each->touched(Made);
      }
  }

  bool takeFault(const Access &Made) {
    bool IsOurs = false;
    for (Watch *Each : on(Made.Bytes))
      if (forbids(Each->Applied, Made) && Each->Pages.overlaps(Made.Bytes)) {
        IsOurs = true;
        lift(*Each);
        if (side() != Side::Driver && Each->Bytes.overlaps(Made.Bytes))
          Each->touched(Made);
      }
    return IsOurs;
  }

  void giveUp(Span Bytes) {
    for (Watch *Each : on(Bytes)) {
      lift(*Each);
      Lifted.erase(Each);
    }
  }

  void rearm() {
    for (Watch *Each : std::exchange(Lifted, {})) {
      Each->IsLifted = false;
      update(*Each);
    }
  }

  void abandon() {
    for (const auto &[Start, Each] : ByStart)
      if (Each->Applied != Forbid::Nothing)
        protect(Each->Pages, Forbid::Nothing);
  }

  std::list<Span> Loans;

private:
  void lift(Watch &Open) {
    Open.IsLifted = true;
    Lifted.insert(&Open);
    update(Open);
  }

  static void protect(Span Pages, Forbid Level) {
    prepareForFaults();
    const int Allowed = Level == Forbid::Everything ? PROT_NONE
                        : Level == Forbid::Writes   ? PROT_READ
                                                    : PROT_READ | PROT_WRITE;
    if (mprotect(pointerTo(Pages.Begin), Pages.size(), Allowed) != 0)
      reportGap("accesses to some memory, whose pages the system would not protect");
  }

  std::set<std::pair<uintptr_t, Watch *>> ByStart;
  std::multiset<size_t> Sizes;
  std::set<Watch *> Lifted;
};

Watch::Watch(Span Bytes) : Watch(Bytes, pagesOf(Bytes)) {}

Watch::Watch(Span Bytes, Span Pages) : Bytes(Bytes), Pages(Pages) { the<Watches>().add(*this); }

Watch::~Watch() {
  forbid(Forbid::Nothing);
  the<Watches>().remove(*this);
}

void Watch::forbid(Forbid Level) {
  Wanted = Level;
  the<Watches>().update(*this);
}

Loan::Loan(Span Bytes) {
  Watches &All = the<Watches>();
  Entry = All.Loans.insert(All.Loans.end(), Bytes);
  All.updateAll(Bytes);
}

Loan::~Loan() {
  Watches &All = the<Watches>();
  const Span Bytes = *Entry;
  All.Loans.erase(Entry);
  All.updateAll(Bytes);
}

std::vector<Watch *> watchesOn(Span Bytes) { return the<Watches>().on(Bytes); }

bool isOnLoan(Span Bytes) {
  return std::ranges::any_of(the<Watches>().Loans, [&](Span Each) { return Each.overlaps(Bytes); });
}

bool mayBeWatched(Span Bytes) {
  return anyNearby(Bytes, [](auto &Count) { return Count.load(std::memory_order_relaxed) != 0; });
}

void touch(const Access &Made) { the<Watches>().touch(Made); }
bool takeFault(const Access &Made) { return the<Watches>().takeFault(Made); }
void giveUp(Span Bytes) { the<Watches>().giveUp(Bytes); }
void rearmWatches() { the<Watches>().rearm(); }
void abandonWatches() { the<Watches>().abandon(); }

} // namespace run::process
