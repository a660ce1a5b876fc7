// The program as the engine sees it. Nothing here refers to Clang, and all references are
// indexes into the module, so modules can be stored and linked.
#pragma once

#include "api/Api.h"
#include "support/Position.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/raw_ostream.h"
#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cllint::ir {

/// An index into `Module::Texts`; 0 is the empty text.
using TextId = uint32_t;
inline constexpr uint32_t NoIndex = UINT32_MAX;

struct Location {
  TextId File = 0;
  uint32_t Line = 0;
  uint32_t Column = 0;
  /// Tells apart the parts of a macro's body, which all lie where the macro is used; else 0.
  uint32_t Expansion = 0;

  /// True for the same place, or for two parts of one use of a macro.
  bool isSameUse(const Location &Other) const {
    return File == Other.File && Line == Other.Line && Column == Other.Column;
  }
  auto operator<=>(const Location &) const = default;
};

struct Type {
  enum Category : uint8_t { Signed, Unsigned, Bool, Float, Pointer, Handle };
  Category Is = Signed;
  api::ObjectKind Object = api::ObjectKind::None;
  /// For a bit-field, one more than its first bit's position in the byte.
  uint8_t Bit = 0;
  uint8_t Size = 8;

  bool isAddress() const { return Is == Pointer || Is == Handle; }
  /// A plain pointer may, and so may the number that stands for an undeclared type.
  bool mayHold(api::ObjectKind Kind) const {
    return Is == Handle ? Object == Kind : Is == Pointer || *this == Type();
  }
  /// `Object` as a plain number, for code that only tells handles apart; 0 for other types.
  uint8_t handleTag() const { return static_cast<uint8_t>(Object); }
  bool operator==(const Type &) const = default;
};

/// A value: something named, plus a constant. A place is such an address and a type.
struct Operand {
  enum Category : uint8_t {
    Unknown,
    Constant,
    Register,
    // The rest stand for the address of what they name.
    Local,
    Global,
    Function,
    String,
    Class,
  };
  Category Is = Unknown;
  uint32_t Index = 0;
  int64_t Offset = 0;

  static Operand constant(int64_t Value) { return {Constant, 0, Value}; }
  Operand operator+(int64_t Bytes) const { return {Is, Index, Offset + Bytes}; }
  bool isConstant(int64_t Value) const { return Is == Constant && Offset == Value; }
  bool operator==(const Operand &) const = default;
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  /// Some pure function of the operands, such as floating-point arithmetic; see `OpaqueKind`.
  Opaque,
};

enum class Opcode : uint8_t {
  Load,     ///< address
  Store,    ///< address, value
  Compute,  ///< left, right; `Type` is that of the operands
  Convert,  ///< value
  Index,    ///< address, index, element size
  Select,   ///< condition, then, else
  Copy,     ///< target, source, bytes
  Zero,     ///< address, bytes
  Read,     ///< address, bytes: a library function reads there
  Write,    ///< address, bytes: a library function stores unknown data there
  Allocate, ///< bytes, the block to resize; that has a `Spelling` if its old address is dead
  Free,     ///< address
  Share,    ///< address, bytes: an owner that is not modelled now holds the values there too
  Call,     ///< callee, arguments
  Dispatch, ///< the overridden method, arguments
  Api,      ///< arguments
  End,      ///< the locals whose lifetime ends; none stands for all but the result
  Success,  ///< gives CL_SUCCESS, as a status that no call has set
  Text,     ///< works on strings, as its `Step` says
  Discard,  ///< value: the program says that it has no use for it
  IsKnown,  ///< value: gives whether it is a small constant on every path
  Throw,    ///< the names of the type and its bases, each between two ';'; unknown to throw it on
  Catches,  ///< a name, likewise: gives whether the exception in flight is of that type
  Done,     ///< ends a statement, and with it every register
};

/// A string is a pointer: to a literal, to a text that the engine has put together, or to memory in
/// which `Put` has left one.
enum class TextStep : uint8_t {
  Join,   ///< strings: gives them as one text
  Format, ///< format, values: gives what printf would print
  Cut,    ///< string, length: gives the string if the length surely covers it
  File,   ///< path: gives the text that the file holds
  Put,    ///< address, string: the memory there now holds it
  Fill,   ///< address, string: likewise, with no zero after it
  Append, ///< address, string: likewise, after the text that it holds, if it holds one
  Length, ///< string
  Own,    ///< string: gives memory that holds it and may be written
  Lend,   ///< string, owner: gives the same text, until the owner ends or lends null
  Key,    ///< string: gives a number, which is the same just for equal strings
};

/// What only the syntax knows about one argument of a call.
struct Argument {
  enum Shape : uint8_t {
    Other,
    /// `&x`.
    AddressOf,
    /// An integer that is cast to a pointer.
    Number,
    /// A size that is made of `sizeof p`, where `p`, named by `Measures`, only points to the data.
    PointerSize,
    /// `v.size()`, where `Measures` names `v`.
    ElementCount,
    /// A size that is made of `sizeof(T)`, for a number whose size is the same on every host.
    NumberSize,
    /// A constant that was written without `sizeof`.
    Unscaled,
    /// Given for a parameter of type `cl_int`.
    Status,
  };
  /// How an integer type of 8 bytes fares on a 32-bit host. A plain `long` shrinks on Windows too.
  enum Breadth : uint8_t { Unclear, Shrinks, Stays, Long };

  api::Role Plays = api::Role::Number;
  Shape Form = Other;
  /// The callee may not store through it.
  bool ReadOnly = false;
  /// Flags are joined with `||` or `&&`.
  bool Logical = false;
  Breadth PointeeWidth = Unclear;
  /// The scalar that it points to, before any cast; of size 0 if that is not known.
  Type Pointee = {.Size = 0};
  /// The size of the variable or field that it points to, or 0.
  int64_t Extent = 0;
  TextId Spelling = 0;
  TextId Measures = 0;
  /// As `Instruction::Field`, for the field or global that it is the address of.
  TextId Field = 0;
  /// The OpenCL flag constants that it is made of.
  llvm::SmallVector<TextId, 0> Constants;

  /// True if it points to one scalar variable or field, or to one handle.
  bool isScalar() const {
    return Pointee.Size &&
           (Extent == Pointee.Size || (Form == AddressOf && Pointee.Is == Type::Handle));
  }
  bool operator==(const Argument &) const = default;
};

enum class Origin : uint8_t {
  Direct,
  /// A method of the C++ bindings.
  Binding,
  /// Nothing in the source spells it: the retain or release inside a copy or a destructor of the
  /// bindings, or the load that tells whether a static local is built. Where the bindings take over
  /// a raw handle, the retain has a second argument that tells whether it happens.
  Implicit,
  // Until linking: a callee that has the API function's signature, and may be that function. It is
  // an extra, last operand, and `Field` names it. See assumptions/Aliases.h.
  /// Its name holds the function's: `my_clFinish`.
  Namesake,
  /// Its name only ends like the function's: `pFinish`.
  Lookalike,
};

/// An edit that the syntax of a call allows: it compiles, and changes this call alone. Whether it
/// mends a fault is for a check to say.
struct Rewrite {
  enum Purpose : uint8_t {
    Block,
    JoinFlagsBitwise,
    MapForWritingToo,
    MapWithContents,
    LetKernelsReadAndWrite,
    EnableProfiling,
    PassHandleByAddress,
    PassSizeOfTarget,
    CountBytes,
    Retain,
    /// Into the variable that `Subject` spells.
    StoreStatus,
  };
  Purpose For = Block;
  Location Starts;
  TextId Old = 0, New = 0, Subject = 0;
  bool operator==(const Rewrite &) const = default;
};

struct Instruction {
  Opcode Does = Opcode::Done;
  Operator Op = Operator::Add;
  Origin From = Origin::Direct;
  /// A call yields a status that the program has to look at; a store is to a `cl_int`.
  bool HasStatus = false;
  Type Ty = {};
  /// A status that nothing uses has no register.
  uint32_t Result = NoIndex;
  /// The user's name for the place accessed, or for the function called.
  TextId Spelling = 0;
  /// For a load or a store of a handle in a field or a global, a name for that which all modules
  /// share.
  TextId Field = 0;
  /// For `Api`: the function's index in the API table.
  uint16_t ApiIndex = 0;
  /// For `Dispatch`: the position of `this` among the arguments.
  uint8_t ThisPosition = 0;
  /// For `Text`.
  TextStep Step = TextStep::Join;
  /// For `Operator::Opaque`: equal numbers stand for the same function.
  int32_t OpaqueKind = 0;
  /// For a call or a throw: the block that an exception goes to, unless it leaves the function.
  uint32_t Landing = NoIndex;
  /// For `Index`: the number of elements in the array, or 0 if that is not known.
  int64_t ArrayLength = 0;
  Location Where = {};
  llvm::SmallVector<Operand, 2> Operands = {};
  /// One for each argument of a Call, Dispatch or Api.
  std::vector<Argument> Arguments = {};
  llvm::SmallVector<Rewrite, 0> Rewrites = {};

  const api::Function &api() const { return api::functions()[ApiIndex]; }
  const Argument *find(api::Role Wanted) const {
    const auto Found = std::ranges::find(Arguments, Wanted, &Argument::Plays);
    return Found == Arguments.end() ? nullptr : &*Found;
  }
  bool changesText() const { return Step >= TextStep::Put && Step <= TextStep::Append; }
  bool calls() const { return Does == Opcode::Call || Does == Opcode::Dispatch; }
  bool operator==(const Instruction &) const = default;
};

struct Block {
  enum Ending : uint8_t {
    Jump,
    Branch,
    Return,
    /// A throw, or a call that does not return.
    Stop,
  };
  enum Purpose : uint8_t {
    Plain,
    /// It ends with a `return`, a `goto` or a `continue` that the source spells out.
    Leaves,
    /// Only an exception comes here, to run a destructor or to find its handler.
    Unwinds,
  };
  std::vector<Instruction> Code;
  Purpose Is = Plain;
  Ending Ends = Stop;
  Operand Condition;
  /// For a branch: where to go if the condition holds, then where if not.
  llvm::SmallVector<uint32_t, 2> Successors;
  Location Where;
  bool operator==(const Block &) const = default;
};

/// A handle inside an object, under its whole name: "filter.input".
struct Member {
  int64_t Offset = 0;
  TextId Name = 0;
  bool operator==(const Member &) const = default;
};

struct Local {
  TextId Name = 0;
  Type Ty;
  /// 0 if it is not a constant.
  int64_t Size = 0;
  std::vector<Member> Members = {};
  /// For a pointer or a reference to a record that holds OpenCL objects, that `Record::Id`.
  TextId PointsTo = 0;
  bool operator==(const Local &) const = default;
};

/// A class or a struct that holds OpenCL objects.
struct Record {
  /// The same in all modules.
  TextId Id = 0;
  /// Its bases, at any depth, that start where it does.
  std::vector<TextId> Bases;
  bool operator==(const Record &) const = default;
};

/// A field of such a record, or a global, that keeps objects or a pointer from call to call.
struct Slot {
  /// The record; 0 for a global.
  TextId Owner = 0;
  /// The field's offset, or the global.
  Operand Place;
  int64_t Size = 0;
  /// The last kind of object that it may hold; `None` for a pointer to data.
  api::ObjectKind Holds = api::ObjectKind::None;
  bool operator==(const Slot &) const = default;
};

enum class Linkage : uint8_t {
  Internal,
  External,
  /// Defined alike in every file that uses it: inline functions and template instances.
  Inline,
};

struct Function {
  /// What a call may do when there is no body to follow.
  enum Trust : uint8_t {
    /// Anything, ending the process included.
    Unseen,
    /// Keep and change what it is given: the C++ library.
    Arguments,
    /// Nothing beyond what the instructions around the call say: the C library.
    Harmless,
  };
  enum Making : uint8_t {
    Written,
    /// Made from a template.
    Instance,
    /// The same for a made-up type, since its file has no instance.
    TrialInstance,
  };
  enum Membership : uint8_t {
    Free,
    Constructor,
    Destructor,
    Method,
    /// A private method.
    Helper,
    /// It copies or moves an object of its class.
    Copier,
  };
  TextId Name = 0;
  /// Links it across modules.
  TextId Key = 0;
  Linkage Links = Linkage::External;
  Trust Effects = Unseen;
  bool IsMain = false;
  /// Part of a library's header; findings in it are reported at the call.
  bool IsLibrary = false;
  /// It only passes its parameters on to one OpenCL call, or only looks after the one handle of its
  /// class, so findings belong to its callers.
  bool Forwards = false;
  Making Made = Written;
  Membership Is = Free;
  /// The bytes of a pointer and of a size_t.
  uint8_t WordSize = 8;
  /// Its first declaration.
  Location Declared;
  /// Its name, and its closing brace.
  Location Where, End;
  /// The first locals. A result of class type is built at a leading address, then comes `this`.
  uint32_t Parameters = 0;
  /// The local that holds a scalar result.
  uint32_t Result = NoIndex;
  /// The local that points to the variable arguments, one word each, if the body reads them.
  uint32_t Variadic = NoIndex;
  /// After linking, the first copy of this same function from a header.
  uint32_t Twin = NoIndex;
  /// For an allocator, the parameters whose product is the size of the new block.
  std::vector<uint32_t> SizedBy;
  /// Those that it names itself.
  std::vector<Slot> Slots;
  std::vector<Local> Locals;
  /// The entry comes first. Empty if the body is not known.
  std::vector<Block> Blocks;

  /// True for a place on the lines from its name to its closing brace.
  bool spans(Location At) const {
    return At.File == Where.File && At.File == End.File && Where.Line <= At.Line &&
           At.Line <= End.Line;
  }
  bool operator==(const Function &) const = default;
};

struct Global {
  struct Initializer {
    int64_t Offset;
    Type Ty;
    Operand Value;
    bool operator==(const Initializer &) const = default;
  };
  TextId Name = 0;
  TextId Key = 0;
  Linkage Links = Linkage::External;
  bool IsDefined = false;
  bool IsConst = false;
  /// It starts as zeros but for `Initializers`. If not, those only list what it may refer to.
  bool StartsKnown = false;
  int64_t Size = 0;
  Location Declared, Where;
  std::vector<Initializer> Initializers;
  bool operator==(const Global &) const = default;
};

/// A polymorphic class. Its objects start with its address.
struct Class {
  TextId Name = 0;
  /// The key of each virtual method, and its final overrider.
  std::vector<std::pair<TextId, uint32_t>> Overriders;
  bool operator==(const Class &) const = default;
};

/// Where the characters of a string literal are written.
struct Literal {
  struct Mark {
    uint32_t Offset;
    Location Where;
    bool operator==(const Mark &) const = default;
  };
  TextId Text = 0;
  /// From each mark on, the characters stand side by side in the file.
  bool IsSpelled = true;
  /// The first is at offset 0.
  std::vector<Mark> Marks;
  bool operator==(const Literal &) const = default;
};

/// A call whose name is like an OpenCL function's, and what the compiler made of it.
struct WrittenCall {
  /// Where files or a template's instances disagree about one call, the first of these holds.
  enum Reading : uint8_t {
    /// To the project's own function, or to one that is OpenCL only if linking says so.
    Other,
    /// To an extension's function that the API table lacks.
    Extension,
    OpenCL,
    /// The function is declared with other types than the API's.
    Mismatched,
    Undeclared,
    /// In a template, as it is written.
    InTemplate,
    /// The same, with an argument whose type only an instance would know.
    Dependent,
    /// In the initializer of a global or a member.
    Initializer,
  };
  Reading Is = OpenCL;
  TextId Name = 0;
  /// The place that its `Api` instruction has, if it gets one.
  Location Where;
  /// Where its name is typed, which may be in the definition of a macro.
  Location Typed;
  bool operator==(const WrittenCall &) const = default;
};

struct Module {
  /// How many entries of the tables have come from one file.
  struct Part {
    TextId Source;
    size_t Functions, Globals, Classes;
    bool operator==(const Part &) const = default;
  };
  /// The file that was parsed.
  TextId Source = 0;
  std::vector<std::string> Texts{""};
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Class> Classes;
  std::vector<Record> Records;
  /// Those that may be OpenCL C.
  std::vector<Literal> Literals;
  std::vector<WrittenCall> Calls;
  /// The pointers, as `Instruction::Field` names them, that are given their API function.
  std::vector<TextId> BoundPointers;
  /// After linking: the calls that are taken for OpenCL by name alone, and a sentence that says so.
  std::map<Location, TextId> Assumptions;
  /// The fields whose address goes further than a load, a store or a read by OpenCL.
  std::vector<TextId> OpenFields;
  /// After linking: the modules that it is made of, in order.
  std::vector<Part> Parts;

  Position position(Location Where) const {
    return {Texts[Where.File], Where.Line, Where.Column, Where.Expansion};
  }
  bool operator==(const Module &) const = default;
};

/// Wraps a constant to the width and sign of the type.
int64_t wrap(int64_t Value, Type Ty);
/// Applies an operator to constants. False if the result is undefined or opaque.
bool fold(Operator Op, int64_t Left, int64_t Right, Type Ty, int64_t &Result);

llvm::StringRef nameOf(Operator Op);
void dump(const Module &M, llvm::raw_ostream &Out);
/// One line of that.
void dump(const Module &M, const Function &In, const Instruction &I, llvm::raw_ostream &Out);

} // namespace cllint::ir
