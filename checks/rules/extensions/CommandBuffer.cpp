#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A command buffer takes commands until it is finalized, and can run only after that.
class CommandBuffer final : public TrackingCheck {
  /// Of a command buffer: the call that has created it, or the one that has finalized it.
  static constexpr Fact Stage{.Name = "command-buffer-stage"};

  void onCreate(const Call &C, const Object &New, const State &S, Reporter &) override {
    if (New.Kind == api::ObjectKind::CommandBuffer)
      S.Facts.setNumber(Stage, New.Id, C.Id);
  }

  void onEscape(Sym Id, Escape, const State &S, Reporter &) override {
    if (S.kindOf(Id) == api::ObjectKind::CommandBuffer)
      S.Facts.clear(Stage, Id);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    using enum api::Action;
    const Object *Buffer =
        C.has(Role::CommandBuffer) ? S.Objects.of(C[Role::CommandBuffer]) : nullptr;
    if (!Buffer || !S.mode().isNormal())
      return;
    const CallRecord &Last = S.Calls[S.Facts.id<CallId>(Stage, Buffer->Id)];
    const std::string Name = quoted(C.spelling(Role::CommandBuffer), "the command buffer");
    const api::Action Does = C.Function.Does;
    // A program that asks for the state acts on the answer.
    if (Does == Query)
      S.Facts.clear(Stage, Buffer->Id);
    else if ((Does == Replay || Does == Other) && Last.action() == Create)
      Report(C.Where, "{0} is {1} before it is finalized; call clFinalizeCommandBufferKHR first",
             Name, Does == Replay ? "enqueued" : "updated")
          .note(Last.Where, "created here");
    else if ((Does == Record || Does == Finalize) && Last.action() == Finalize)
      Report(C.Where, "{0} has been finalized, so it {1}", Name,
             Does == Record ? "takes no more commands; record them first, or in a new one"
                            : "cannot be finalized again; remove this call")
          .note(Last.Where, "finalized here");
    else if (Does == Finalize)
      S.Facts.setNumber(Stage, Buffer->Id, C.Id);
  }
};

const Register<CommandBuffer> CommandBufferRule(
    {"opencl-command-buffer", Category::Correctness,
     "A command buffer is enqueued before it is finalized, or changed after that"});

} // namespace
} // namespace cllint::rules
