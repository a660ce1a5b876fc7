// The text form that --dump-ir prints.
#include "ir/IR.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace cllint::ir {
namespace {

constexpr llvm::StringRef OpcodeNames[] = {
    "load", "store",   "compute",  "convert", "index",    "select", "copy",     "zero",
    "read", "write",   "allocate", "free",    "share",    "call",   "dispatch", "api",
    "end",  "success", "text",     "discard", "is-known", "throw",  "catches",  "done"};
constexpr llvm::StringRef OperatorNames[] = {"add", "sub", "mul", "div", "rem",
                                             "shl", "shr", "and", "or",  "xor",
                                             "eq",  "ne",  "lt",  "le",  "opaque"};

class Printer {
public:
  Printer(const Module &M, llvm::raw_ostream &Out) : M(M), Out(Out) {}

  void print(const Global &G) {
    Out << (G.IsConst ? "const @" : "global @") << M.Texts[G.Name] << " [" << G.Size << "]";
    for (const Global::Initializer &Init : G.Initializers) {
      Out << " +" << Init.Offset << '=';
      print(Init.Value);
    }
    Out << (G.StartsKnown ? "\n" : " ?\n");
  }

  void print(const Function &F) {
    Current = &F;
    Out << "\nfunction " << M.Texts[F.Name] << '(';
    llvm::ListSeparator Comma;
    for (uint32_t I = 0; I < F.Parameters; ++I) {
      Out << Comma;
      print(Operand{Operand::Local, I});
    }
    Out << ")  ; " << M.Texts[F.Where.File] << ':' << F.Where.Line << '\n';
    for (const auto &[Index, B] : llvm::enumerate(F.Blocks)) {
      Out << 'b' << Index << ":\n";
      for (const Instruction &I : B.Code)
        if (I.Does != Opcode::Done)
          print(I);
      printEnding(B);
    }
  }

  void print(const Function &In, const Instruction &I) {
    Current = &In;
    print(I);
  }

private:
  void print(Type Ty) {
    if (Ty.Is == Type::Handle)
      Out << api::typeName(Ty.Object);
    else if (Ty.Is == Type::Pointer || Ty.Is == Type::Bool)
      Out << (Ty.Is == Type::Bool ? "bool" : "ptr");
    else
      Out << (Ty.Is == Type::Signed ? 'i' : Ty.Is == Type::Float ? 'f' : 'u') << 8 * Ty.Size;
  }

  void print(Operand Op) {
    switch (Op.Is) {
    case Operand::Unknown:
      Out << '?';
      return;
    case Operand::Constant:
      Out << Op.Offset;
      return;
    case Operand::Register:
      Out << '%' << Op.Index;
      break;
    case Operand::Local:
      Out << '&' << M.Texts[Current->Locals[Op.Index].Name] << '.' << Op.Index;
      break;
    case Operand::Global:
      Out << '@' << M.Texts[M.Globals[Op.Index].Name];
      break;
    case Operand::Function:
      Out << M.Texts[M.Functions[Op.Index].Name];
      break;
    case Operand::String:
      Out << '"';
      Out.write_escaped(llvm::StringRef(M.Texts[Op.Index]).take_front(40)) << '"';
      break;
    case Operand::Class:
      Out << "class " << M.Texts[M.Classes[Op.Index].Name];
      break;
    }
    if (Op.Offset)
      Out << (Op.Offset > 0 ? "+" : "") << Op.Offset;
  }

  void print(const Instruction &I) {
    Out << "  ";
    if (I.Result != NoIndex)
      Out << '%' << I.Result << " = ";
    Out << (I.Does == Opcode::Compute ? nameOf(I.Op) : OpcodeNames[static_cast<size_t>(I.Does)]);
    if (I.Does <= Opcode::Convert) {
      Out << ' ';
      print(I.Ty);
    }
    if (I.Does == Opcode::Api)
      Out << ' ' << I.api().Name;
    for (const auto &[Index, Op] : llvm::enumerate(I.Operands)) {
      Out << (Index ? ", " : " ");
      if (I.Does == Opcode::Api)
        Out << api::nameOf(I.Arguments[Index].Plays) << '=';
      print(Op);
    }
    if (I.Landing != NoIndex)
      Out << " or b" << I.Landing;
    Out << "  ; " << I.Where.Line << ':' << I.Where.Column << '\n';
  }

  void printEnding(const Block &B) {
    constexpr llvm::StringRef Names[] = {"jump", "branch ", "return", "stop"};
    Out << "  " << Names[B.Ends];
    if (B.Ends == Block::Branch)
      print(B.Condition);
    for (const uint32_t Next : B.Successors)
      Out << " b" << Next;
    Out << '\n';
  }

  const Module &M;
  llvm::raw_ostream &Out;
  const Function *Current = nullptr;
};

} // namespace

llvm::StringRef nameOf(Operator Op) { return OperatorNames[static_cast<size_t>(Op)]; }

void dump(const Module &M, const Function &In, const Instruction &I, llvm::raw_ostream &Out) {
  Printer(M, Out).print(In, I);
}

void dump(const Module &M, llvm::raw_ostream &Out) {
  Printer P(M, Out);
  for (const Global &G : M.Globals)
    P.print(G);
  for (const Function &F : M.Functions)
    if (!F.Blocks.empty())
      P.print(F);
}

} // namespace cllint::ir
