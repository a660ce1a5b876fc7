#include "checker/Mapping.h"
#include "process/Areas.h"

#include <cstring>
#include <deque>
#include <set>
#include <sys/mman.h>

namespace run::checker {
namespace {

/// How many mappings are kept closed, and how much of their contents.
constexpr size_t MostRetired = 1024;
constexpr size_t MostRetiredBytes = 32 << 20;

struct Retired {
  /// Oldest first. The last `Whole` still have their contents.
  std::deque<std::shared_ptr<Mapping>> All;
  size_t Whole = 0, WholeBytes = 0;
  std::set<std::shared_ptr<Mapping>> InUse;
};

void copyRows(std::byte *To, const std::byte *From, const Region &Shape) {
  Shape.forEachRow([&](size_t Row) { std::memcpy(To + Row, From + Row, Shape.RowBytes); });
}

} // namespace

View::View(const std::byte *Device, const Region &Shape) {
  const size_t Skew = addressOf(Device) % WidestAlignment;
  const size_t Used = roundUp(Skew + Shape.extent(), WidestAlignment),
               Length = roundUp(Used, pageSize());
  void *Pages = mmap(nullptr, Length + pageSize(), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (Pages == MAP_FAILED)
    return;
  Own = spanOf(Pages, Length);
  Start = pointerTo(Own.End - Used + Skew);
  copyRows(Start, Device, Shape);
  std::memset(Start + Shape.extent(), Poison, Used - Skew - Shape.extent());
}

View::~View() {
  if (!Own.empty())
    munmap(pointerTo(Own.Begin), Own.size() + pageSize());
}

class Mapping::Fence final : public Watch {
public:
  Fence(Span Page, const Mapping &Of) : Watch(Page, Page), Of(Of) { forbid(Forbid::Everything); }

private:
  void touched(const Access &Made) override {
    if (Of.Now <= Open)
      report(Finding(Check::MapBounds, Made.Where,
                     std::string("memory is ") + Made.verb() + " past the end of a mapping of " +
                         checker::bytes(Of.Shape.extent()) + "; map a larger region")
                 .note(Of.By->Where, "mapped here"));
  }

  const Mapping &Of;
};

Mapping::Mapping(View Copy, const Memory &Of, Footprint Mapped, cl_map_flags Flags,
                 std::byte *Device, Region Shape, CommandRef By)
    : View(std::move(Copy)), Watch(Own.empty() ? spanOf(Device, Shape.extent()) : Own, Own),
      Object(Of.Handle), Part(Of.Extent), Mapped(Mapped), Flags(Flags), Device(Device),
      By(std::move(By)), Shape(Shape) {
  if (!isCopy()) {
    if (!Of.Shared->Host)
      DriversOwn.emplace(bytes());
    return;
  }
  addArea({spanOf(Start, Shape.extent()), Own});
  Behind = std::make_unique<Fence>(Span{Own.End, Own.End + pageSize()}, *this);
  if (!this->By->isFinished())
    forbid(Forbid::Everything);
}

Mapping::~Mapping() {
  if (isCopy())
    removeArea(addressOf(Start));
}

void Mapping::open() {
  if (Now != Enqueued || !isCopy())
    return;
  Now = Open;
  forbid(isWritable() ? Forbid::Nothing : Forbid::Writes);
}

/// A store to a mapping for reading is passed on too, as a driver that shares its memory would.
void Mapping::publish() const {
  if (isCopy() && (isWritable() || WasStoredTo))
    copyRows(Device, Start, Shape);
}

/// A few bytes lie between the region and the fence, for its alignment's sake.
void Mapping::checkSlack() const {
  const Span Slack{addressOf(Start) + Shape.extent(), Own.End};
  std::array<unsigned char, WidestAlignment> Found{};
  if (isCopy() && !Slack.empty() && peek(Slack, Found.data()) &&
      std::ranges::count(Found, Poison) != static_cast<ptrdiff_t>(Slack.size()))
    report(fault(Check::MapBounds, "memory has been written just past the end of this mapping of " +
                                       checker::bytes(Shape.extent()) + "; map a larger region")
               .note(By->Where, "mapped here"));
}

void Mapping::retire(const std::shared_ptr<Mapping> &Old, Stage Why) {
  if (!Old->isCopy())
    return;
  Old->checkSlack();
  Old->Now = Why;
  Old->Ended = Call::current().where();
  Old->forbid(Forbid::Everything);

  Retired &Kept = the<Retired>();
  Kept.All.push_back(Old);
  ++Kept.Whole;
  Kept.WholeBytes += Old->Own.size();
  while (Kept.Whole > MostRetired || (Kept.Whole > 1 && Kept.WholeBytes > MostRetiredBytes)) {
    const Span Pages = Kept.All[Kept.All.size() - Kept.Whole--]->Own;
    Kept.WholeBytes -= Pages.size();
    if (!isOnLoan(Pages))
      madvise(pointerTo(Pages.Begin), Pages.size(), MADV_DONTNEED);
  }
  if (Kept.All.size() > MostRetired)
    Kept.All.pop_front();
}

void Mapping::reportStore(const Access &Made) const {
  report(Finding(Check::MapAccessMode, Made.Where,
                 "memory that is mapped only for reading is written; map it with CL_MAP_WRITE too")
             .note(By->Where, "mapped here"));
}

void Mapping::touched(const Access &Made) {
  const std::string Subject = std::string("a mapped region is ") + Made.verb();
  if (Now >= Unmapped) {
    // A pointer that the program still uses must not lose its pages.
    if (auto &InUse = the<Retired>().InUse; InUse.size() < MostRetired)
      InUse.insert(shared_from_this());
    report(
        Finding(Now == Unmapped ? Check::UseAfterUnmap : Check::UseAfterRelease, Made.Where,
                Subject + (Now == Unmapped ? " after it was unmapped"
                                           : " after its memory object was released"))
            .note(By->Where, "mapped here")
            .note(*Ended,
                  Now == Unmapped
                      ? "unmapped here; map the buffer again, and use the pointer that call returns"
                      : "released here"));
    return;
  }
  WasStoredTo |= Made.Writes;
  if (Now == Enqueued && !(Made.By && (Made.By->IsHeld || Made.By->follows(*By))))
    report(Finding(Check::UnfinishedTransfer, Made.Where,
                   Subject + " while the non-blocking " + By->name() +
                       " may still be filling it; wait for the command first")
               .note(By->Where, "enqueued here, and nothing has waited for it since"));
  else if (Made.Writes && !isWritable())
    reportStore(Made);
}

} // namespace run::checker
