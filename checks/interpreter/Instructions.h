// The instructions that neither call nor branch.
#pragma once

#include "interpreter/Loops.h"

namespace cllint::interpreter {

class Instructions : Part {
public:
  Instructions(Root &R, Loops &Looping) : Part(R), Looping(Looping) {}

  Value evaluate(const Frame &In, ir::Operand Op);
  Value execute(const Frame &In, const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  /// The storage of a local, which is the same for every run of its function.
  Sym local(const Frame &In, uint32_t Index);
  void endLocals(const Frame &In);
  /// An exception leaves the function.
  void abandonLocals(const Frame &In);
  /// The handle was read from that field or global.
  void learn(ir::TextId Field, Value Handle);

private:
  using HostAccess = opencl::HostAccess;
  using HostEnd = opencl::HostEnd;

  Value executeAt(const Frame &In, const ir::Instruction &I, Value Address,
                  llvm::ArrayRef<Value> Operands);
  Value compute(const Frame &In, const ir::Instruction &I, Value Left, Value Right);
  Value index(const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  Value allocate(const Frame &In, const ir::Instruction &I, Value Bytes, Value Existing);
  Value asAddress(Value Given, ir::Type Ty);
  Value receiver(Value Found);
  void store(const Frame &In, const ir::Instruction &I, Value Address, Value New);
  void copy(const Frame &In, const ir::Instruction &I, Value To, Value From, Value Bytes);
  void endScope(const Frame &In, const ir::Instruction &I);
  void end(const Frame &In, const ir::Instruction &I, Value Address, HostEnd::Kind How);
  void access(const Frame &In, const ir::Instruction &I, HostAccess::Kind How, Value Address,
              Value Bytes);

  Loops &Looping;
  /// By function.
  llvm::DenseMap<uint32_t, std::vector<Sym>> Locals;
  /// The paths that the running instruction is on, all its cases together.
  Guard AllCases = Always;
};

} // namespace cllint::interpreter
