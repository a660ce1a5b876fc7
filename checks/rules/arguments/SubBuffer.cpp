#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A sub-buffer is a part of a plain buffer, and starts where the device can start one.
class SubBuffer final : public Check {
  /// No device may ask for less: the size of an int16, the widest type of the embedded profile.
  static constexpr int64_t LeastAlignment = 64;

  bool spansCalls() const override { return true; }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (!C.has(Role::BufferRegion))
      return;
    const Object *Parent = S.Objects.of(C[Role::Parent]);
    const std::optional<int64_t> Origin =
        S.constant(S.entry(C[Role::BufferRegion], 0, S.sizeType()));
    if (Parent && Parent->memory().Origin)
      Report(C.Where,
             "{0} is itself a sub-buffer, and cannot have any; use its buffer, and add the two "
             "origins",
             quoted(C.spelling(Role::Parent), "the buffer"))
          .note(Parent->MadeAt, "created here");
    else if (Origin && *Origin % LeastAlignment)
      Report(C.Where,
             "the sub-buffer starts at byte {0}, which no device has to accept; round it to "
             "CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits",
             *Origin)
          .unless([&S, Id = C.Id] { return S.Statuses.of(Id).Reactions.has(Status::Retries); });
  }
};

const Register<SubBuffer> SubBufferRule({"opencl-sub-buffer", Category::Correctness,
                                         "A sub-buffer is misaligned, or is made of another"});

} // namespace
} // namespace cllint::rules
