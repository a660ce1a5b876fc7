#include "checker/Timeline.h"

#include <list>

namespace run::checker {
namespace {

/// Past this, a command on an out-of-order queue is taken to follow all earlier ones.
constexpr size_t MostLanes = 64;
/// Each command keeps a clock with an entry for each unfinished lane.
constexpr size_t MostUnfinished = 512;

struct LaneState {
  uint64_t Known, Last;
  bool IsUser;
};

struct Timeline {
  std::map<uint64_t, LaneState> Unfinished;
  std::list<std::function<bool()>> Waiting;
  uint64_t Serial = 0;
  /// An out-of-order queue counts twice.
  size_t Queues = 0;
  bool IsBlind = false;

  std::shared_ptr<Command> start() {
    return std::make_shared<Command>(
        Command{Call::current().rawName(), Call::current().where(), ++Serial, 0, {}, IsBlind});
  }

  void follow(Command &New, const Command &Before) const {
    if (IsBlind)
      return;
    for (const auto &[Lane, Reached] : Before.Reached)
      if (const auto It = Unfinished.find(Lane);
          It != Unfinished.end() && It->second.Known < Reached) {
        New.Reached[Lane] = std::max(New.Reached[Lane], Reached);
        New.IsHeld |= It->second.IsUser;
      }
  }

  void place(Command &New, uint64_t Lane, bool IsUser) {
    New.Lane = Lane;
    New.Reached[Lane] = New.Serial;
    Unfinished.try_emplace(Lane, LaneState{New.Serial - 1, 0, IsUser}).first->second.Last =
        New.Serial;
  }

  void settle() {
    Waiting.remove_if([](const auto &IsSettled) { return IsSettled(); });
  }
};

} // namespace

bool Command::isFinished() const {
  const Timeline &All = the<Timeline>();
  const auto It = All.Unfinished.find(Lane);
  return All.IsBlind || It == All.Unfinished.end() || It->second.Known >= Serial;
}

void Event::released() {
  if (!On)
    learn(*Signals);
}

Queue::Queue(cl_command_queue Handle, cl_context Context, bool IsInOrder)
    : Object(Kind::Queue, Handle, Context), IsInOrder(IsInOrder) {
  the<Timeline>().Queues += IsInOrder ? 1 : 2;
}

/// A release only flushes, but many drivers wait, and so a program may well be right.
void Queue::released() {
  for (const CommandRef &Each : Tails)
    learn(*Each);
  size_t &Queues = the<Timeline>().Queues;
  Queues -= std::min<size_t>(Queues, IsInOrder ? 1 : 2);
}

CommandRef Queue::add(const std::vector<CommandRef> &After, Ordering How) {
  Timeline &All = the<Timeline>();
  const std::shared_ptr<Command> New = All.start();
  for (const CommandRef &Each : After)
    All.follow(*New, *Each);
  if (Barrier)
    All.follow(*New, *Barrier);
  const auto IsFree = [&](const CommandRef &Tail) {
    return Tail->isFinished() || New->follows(*Tail);
  };
  const bool IsFull = Tails.size() >= MostLanes && std::ranges::none_of(Tails, IsFree);
  if (IsFull)
    reportGap("the order of commands on a queue with more than " + std::to_string(MostLanes) +
              " at once");
  if (IsInOrder || How.FollowsAll || IsFull)
    for (const CommandRef &Each : Tails)
      All.follow(*New, *Each);

  const auto Free = std::ranges::find_if(Tails, IsFree);
  All.place(*New, Free == Tails.end() ? New->Serial : (*Free)->Lane, false);
  (Free == Tails.end() ? Tails.emplace_back() : *Free) = New;
  if (How.IsBarrier)
    Barrier = New;
  return New;
}

CommandRef addUserCommand() {
  if (the<Timeline>().Unfinished.size() >= MostUnfinished)
    loseSight("has hundreds of user events open at once");
  const std::shared_ptr<Command> New = the<Timeline>().start();
  the<Timeline>().place(*New, New->Serial, true);
  return New;
}

CommandRef unplacedCommand() { return the<Timeline>().start(); }

uint64_t lastSerial() { return the<Timeline>().Serial; }
bool isConcurrent() { return the<Timeline>().Queues > 1; }

void learn(const Command &Ended) {
  Timeline &All = the<Timeline>();
  bool IsNews = false;
  for (const auto &[Lane, Reached] : Ended.Reached)
    if (const auto It = All.Unfinished.find(Lane);
        It != All.Unfinished.end() && It->second.Known < Reached) {
      IsNews = true;
      It->second.Known = Reached;
      if (Reached == It->second.Last)
        All.Unfinished.erase(It);
    }
  if (IsNews)
    All.settle();
}

void afterwards(std::function<bool()> IsSettled) {
  if (!IsSettled())
    the<Timeline>().Waiting.push_back(std::move(IsSettled));
}

void loseSight(const std::string &Because) {
  if (std::exchange(the<Timeline>().IsBlind, true))
    return;
  reportGap("the order of commands and the host's accesses to memory, since the program " +
            Because);
  the<Timeline>().settle();
}

bool isBlind() { return the<Timeline>().IsBlind; }

} // namespace run::checker
