#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A mapping for writing shuts out every command; one for reading shuts out those that write.
class UseWhileMapped final : public Check {
  bool spansCalls() const override { return true; }

  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) override {
    llvm::SmallVector<const Object *, 4> Sharing{&Access.Memory};
    Sharing.append(Access.Memory.memory().Parts);
    if (Access.Memory.memory().Parent)
      Sharing.push_back(Access.Memory.memory().Parent);
    for (const Object *Each : Sharing) {
      for (const Mapping *M : S.Mappings.openOn(*Each).Known) {
        const bool ForWriting = M->isForWriting();
        // A read into the object's own storage writes what the mapping shows.
        const bool Refreshes =
            Access.hostSide() && S.Contents.isOwnStorage(Access.By, *Access.hostSide());
        if ((!ForWriting && !Access.Writes && !Refreshes) ||
            (Access.Parameter && !Access.Reads && !Access.Writes) ||
            S.Commands.mayBeHeldBack(Access.By.Queued) ||
            (Access.Memory.isSvm() && !Access.Memory.isCoarseSvm()))
          continue;
        Report(Access.By.Where, "{0} {1} {2} while it is mapped{3}; unmap it first", Access.actor(),
               Access.Writes  ? "writes"
               : Access.Reads ? "reads"
                              : "uses",
               Access.Name, ForWriting ? " for writing" : "")
            .note(M->MadeAt, Each == &Access.Memory
                                 ? "mapped here"
                                 : "an object that shares its memory is mapped here")
            .note(Access.statement(),
                  Access.Writes ? "the kernel writes it here" : "the kernel reads it here")
            .causedBy(M->MadeAt);
      }
    }
  }
};

const Register<UseWhileMapped>
    UseWhileMappedRule({"opencl-use-while-mapped", Category::Correctness,
                        "A command uses a memory object that is mapped"});

} // namespace
} // namespace cllint::rules
