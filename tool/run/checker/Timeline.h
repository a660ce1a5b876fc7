// The order of commands, and which of them the program knows to be complete. Findings rest on what
// it knows, never on how fast the device was. All of it needs the lock.
#pragma once

#include "checker/Objects.h"

#include <map>

namespace run::checker {

/// Commands lie in lanes, each of which runs in order. An in-order queue is one lane.
struct Command {
  using Clock = std::map<uint64_t, uint64_t>;

  /// True if it starts only after Other has ended, or is Other.
  bool follows(const Command &Other) const {
    const auto It = Reached.find(Other.Lane);
    return It != Reached.end() && It->second >= Other.Serial;
  }
  bool isOrderedWith(const Command &Other) const { return follows(Other) || Other.follows(*this); }
  bool isFinished() const;
  /// False if a user event may hold it back until after Later.
  bool startsBefore(const Command &Later) const {
    return !IsHeld || isFinished() || Later.follows(*this);
  }
  std::string name() const { return Name; }

  const char *Name;
  Stack Where;
  uint64_t Serial, Lane = 0;
  /// For each unfinished lane, the last command that this one follows.
  Clock Reached;
  /// It waits for a user event, so the host may do anything before it starts.
  bool IsHeld = false;
};

using CommandRef = std::shared_ptr<const Command>;

struct Event final : Object {
  Event(cl_event Handle, cl_context Context, CommandRef Signals, cl_command_queue On)
      : Object(Kind::Event, Handle, Context), Signals(std::move(Signals)), On(On) {}
  void released() override;

  CommandRef Signals;
  /// Null for a user event.
  cl_command_queue On;
};

/// What a command waits for, besides its list, and what waits for it.
struct Ordering {
  bool FollowsAll = false, IsBarrier = false;
};

class Queue final : public Object {
public:
  Queue(cl_command_queue Handle, cl_context Context, bool IsInOrder);
  void released() override;

  /// Adds the current call's command.
  CommandRef add(const std::vector<CommandRef> &After, Ordering How);
  /// The commands that clFinish would wait for, and by them all earlier ones.
  const std::vector<CommandRef> &tails() const { return Tails; }

private:
  bool IsInOrder;
  std::vector<CommandRef> Tails;
  CommandRef Barrier;
};

/// The command of a user event, which ends when its status is set.
CommandRef addUserCommand();
/// A command on a queue that is not known.
CommandRef unplacedCommand();
uint64_t lastSerial();
/// True if two commands could be running at once.
bool isConcurrent();

/// The program has seen that the command is complete, and so are all that it follows.
void learn(const Command &Ended);

/// Calls IsSettled whenever the program learns more, until that returns true.
void afterwards(std::function<bool()> IsSettled);

/// From now on there may be commands or waits that the layer does not see. So every command counts
/// as finished and as held, and no rule that rests on their order fires.
void loseSight(const std::string &Because);
bool isBlind();

} // namespace run::checker
