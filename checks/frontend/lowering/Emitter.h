// Builds one function's IR. It knows nothing of Clang.
#pragma once

#include "ir/IR.h"
#include <functional>

namespace cllint::frontend {

using ir::Opcode;
using ir::Operand;
using ir::Operator;

/// A null pointer, or the number 0.
inline constexpr Operand Null{Operand::Constant};

/// The engine gives it the size that pointers have on the target.
inline constexpr ir::Type Address{ir::Type::Pointer};
inline constexpr ir::Type Truth{.Is = ir::Type::Bool, .Size = 1};

/// Registers live for one statement. A value that a later statement needs goes through a local,
/// which is why `resume` can return to a statement and add a store to it.
class Emitter {
public:
  struct Position {
    uint32_t Block = 0;
    uint32_t Statement = 0;
    bool operator==(const Position &) const = default;
  };

  explicit Emitter(ir::Function &F) : F(F) {}

  uint32_t addBlock();
  void beginStatement(uint32_t Block);
  Position position() const { return Here; }
  void resume(Position At) { Here = At; }
  void endBlock(ir::Block::Ending How, llvm::ArrayRef<uint32_t> Successors = {},
                Operand Condition = {});
  /// Moves the statements into the function's blocks.
  void finish();

  Operand addLocal(ir::TextId Name, ir::Type Ty, int64_t Size);
  /// A local that ends with the current statement.
  Operand addTemporary(int64_t Size);
  /// Lets one temporary, or all those of the current statement, outlive it.
  void keep(Operand Temporary);
  void keepTemporaries();
  void endWithStatement(Operand Local);

  ir::Instruction &emit(Opcode Does, llvm::ArrayRef<Operand> Operands = {});
  /// Gives the instruction a register, and returns it.
  Operand result(ir::Instruction &I);

  Operand load(Operand From, ir::Type Ty, ir::TextId Spelling = 0);
  void store(Operand To, Operand Value, ir::Type Ty, ir::TextId Spelling = 0);
  /// The instruction that was emitted last.
  ir::Instruction &last() { return current().Code.back(); }
  Operand compute(Operator Op, Operand Left, Operand Right, ir::Type Ty);
  Operand opaque(int32_t Which, Operand Left, Operand Right, ir::Type Ty);
  Operand convert(Operand Value, ir::Type To);
  Operand index(Operand Base, Operand Index, Operand ElementSize, int64_t Length = 0);
  Operand select(Operand Condition, Operand Then, Operand Else);
  Operand allocate(Operand Bytes, Operand Existing = Operand::constant(0));
  Operand isKnown(Operand Value) { return result(emit(Opcode::IsKnown, Value)); }
  /// A call of a function that has no declaration to describe its arguments.
  void call(Operand Callee, llvm::ArrayRef<Operand> Arguments);
  Operand text(ir::TextStep Step, llvm::ArrayRef<Operand> Operands);
  void end(Operand Local);

  /// The location of what is emitted next.
  ir::Location Where;
  /// Gives the block that an exception from the next call or throw goes to.
  std::function<uint32_t()> Landing = [] { return ir::NoIndex; };

private:
  struct Statement {
    std::vector<ir::Instruction> Code;
    llvm::SmallVector<Operand, 0> Temporaries;
    uint32_t Registers = 0;
  };
  Statement &current() { return Statements[Here.Block][Here.Statement]; }

  ir::Function &F;
  std::vector<std::vector<Statement>> Statements;
  Position Here;
};

} // namespace cllint::frontend
