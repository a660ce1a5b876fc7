// String literals, and where their characters stand, so that a note can point into a kernel.
#include "frontend/lowering/ModuleBuilder.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// A shorter list of characters is no program.
constexpr unsigned FewestBytes = 32;
/// How far a macro inside a stringified program may move the next word.
constexpr size_t LongestExpansion = 200;

using Marker = llvm::function_ref<void(size_t Offset, SourceLocation)>;

/// The characters that an escape takes in the source.
size_t escapeLength(StringRef Text) {
  const StringRef Digits = Text.drop_front();
  if (Digits.starts_with("x"))
    return 2 + Digits.drop_front().take_while([](char Each) { return isHexDigit(Each); }).size();
  return 1 +
         std::max<size_t>(
             1, Digits.take_front(3).take_while([](char Each) { return isDigit(Each); }).size());
}

/// Marks the start of a token's characters and each place after a line end or an escape. Gives the
/// offset after the token.
size_t markToken(StringRef Token, SourceLocation Start, size_t Offset, Marker Mark) {
  const bool Raw = Token.take_until([](char Each) { return Each == '"'; }).contains('R');
  size_t At = Token.find(Raw ? '(' : '"') + 1;
  // A token that the preprocessor has made may have no text.
  const size_t End = Token.rfind(Raw ? ')' : '"');
  for (bool Moved = true; End != StringRef::npos && At < End;) {
    if (std::exchange(Moved, false))
      Mark(Offset, Start.getLocWithOffset(At));
    const StringRef Rest = Token.substr(At);
    const bool Escapes = !Raw && Rest.front() == '\\';
    const bool Splices = Escapes && isVerticalWhitespace(Rest[1]),
               Returns = Rest.starts_with("\r\n");
    Moved = Escapes || Rest.front() == '\n';
    At += Splices ? 2 + Rest.substr(1).starts_with("\r\n") : Escapes ? escapeLength(Rest) : 1;
    Offset += !Splices && !Returns;
  }
  return Offset;
}

/// A macro has made the text from the words between its parentheses; finds them in it again.
size_t markWords(StringRef Text, size_t Offset, CharSourceRange Use, const ASTContext &Context,
                 Marker Mark) {
  const std::string Written =
      Lexer::getSourceText(Use, Context.getSourceManager(), Context.getLangOpts()).str();
  Lexer Raw(Use.getBegin(), Context.getLangOpts(), Written.data(), Written.data(),
            Written.data() + Written.size());
  Mark(Offset, Use.getBegin());
  Token Word;
  for (bool Ended = Written.empty(), Inside = false; !Ended; Inside |= Word.is(tok::l_paren)) {
    Ended = Raw.LexFromRawLexer(Word);
    const StringRef Spelled(Raw.getBufferLocation() - Word.getLength(), Word.getLength());
    const size_t Found =
        Text.substr(Offset, Spelled.size() + (Spelled.size() > 2 ? LongestExpansion : 1))
            .find(Spelled);
    if (Inside && Found != StringRef::npos) {
      Mark(Offset + Found, Word.getLocation());
      Offset += Found + Spelled.size();
    }
  }
  return Offset;
}

/// Looks through the making of a string object.
const Expr *withoutStringConversions(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = E;
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Made = dyn_cast<CXXConstructExpr>(E);
        Made && Made->getNumArgs() &&
        llvm::all_of(llvm::drop_begin(Made->arguments()), llvm::IsaPred<CXXDefaultArgExpr>))
      E = Made->getArg(0);
  }
  return E;
}

} // namespace

Operand ModuleBuilder::string(const StringLiteral &Literal) {
  const StringRef Text = Literal.getBytes();
  const Operand Result{Operand::String, text(Text)};
  if ((Text.find_first_of(";{[*") == StringRef::npos && !Text.contains("kernel") &&
       !Text.contains("global")) ||
      Literal.getCharByteWidth() != 1 || !Placed.insert(&Literal).second)
    return Result;
  if (ir::Literal New{Result.Index, true, marksOf(Literal)}; !New.Marks.empty())
    M.Literals.push_back(std::move(New));
  return Result;
}

void ModuleBuilder::noteSum(const CXXOperatorCallExpr &Sum) {
  if (Placed.contains(&Sum))
    return;
  std::vector<const StringLiteral *> Terms;
  for (llvm::SmallVector<const Expr *> Waiting{&Sum}; !Waiting.empty();) {
    const Expr *Next = withoutStringConversions(Waiting.pop_back_val());
    if (const auto *Inner = dyn_cast<CXXOperatorCallExpr>(Next);
        Inner && Inner->getOperator() == OO_Plus && Inner->getNumArgs() == 2) {
      Placed.insert(Inner);
      Waiting.append({Inner->getArg(1), Inner->getArg(0)});
    } else {
      Terms.push_back(dyn_cast<StringLiteral>(Next));
    }
  }
  if (llvm::none_of(Terms, [](const StringLiteral *Each) {
        return Each && Each->getBytes().contains("kernel");
      }))
    return;
  ir::Literal New;
  std::string Text;
  for (const StringLiteral *Each : Terms) {
    // No kernel parses with this in its heading.
    const StringRef Part = Each && Each->getCharByteWidth() == 1 ? Each->getBytes() : "@";
    // The program has to give a directive a line of its own, if the pieces do not.
    const bool NeedsLine = Part.starts_with("#") && !Part.contains('\n') && !Part.ends_with(" ");
    Text += NeedsLine ? "\n" : "";
    for (const ir::Literal::Mark &Own :
         Part == "@" ? std::vector<ir::Literal::Mark>() : marksOf(*Each))
      New.Marks.push_back(
          {static_cast<uint32_t>(New.Marks.empty() ? 0 : Text.size() + Own.Offset), Own.Where});
    Text += Part.str() + (NeedsLine ? "\n" : "");
  }
  New.Text = text(Text);
  if (!New.Marks.empty())
    M.Literals.push_back(std::move(New));
}

std::vector<ir::Literal::Mark> ModuleBuilder::marksOf(const StringLiteral &Literal) {
  const StringRef Text = Literal.getBytes();
  const SourceManager &Sources = Context.getSourceManager();
  ir::Literal New;
  const auto Mark = [&](size_t Offset, SourceLocation At) {
    const ir::Location Where = location(At);
    if (!New.Marks.empty()) {
      const ir::Literal::Mark &Last = New.Marks.back();
      if (Where == ir::Location{Last.Where.File, Last.Where.Line,
                                static_cast<uint32_t>(Last.Where.Column + Offset - Last.Offset)})
        return;
    }
    New.Marks.push_back({static_cast<uint32_t>(New.Marks.empty() ? 0 : Offset), Where});
  };
  size_t Offset = 0;
  for (unsigned Index = 0; Index < Literal.getNumConcatenated(); ++Index) {
    const SourceLocation Token = Literal.getStrTokenLoc(Index),
                         Spelled = Sources.getSpellingLoc(Token);
    const StringRef Written = Lexer::getSourceText(CharSourceRange::getTokenRange(Spelled), Sources,
                                                   Context.getLangOpts());
    const bool InFile = Sources.getFileEntryRefForID(Sources.getFileID(Spelled)).has_value();
    const size_t After = markToken(Written, Spelled, Offset, [&](size_t At, SourceLocation Where) {
      if (InFile)
        Mark(At, Where);
    });
    if (!InFile)
      markWords(Text.take_front(After), Offset, Sources.getExpansionRange(Token), Context, Mark);
    Offset = After;
  }
  return std::move(New.Marks);
}

std::optional<Operand> ModuleBuilder::bytes(const InitListExpr &List) {
  const ArrayType *Array = Context.getAsArrayType(List.getType());
  if (!Array || !Array->getElementType()->isCharType() || List.getNumInits() < FewestBytes)
    return std::nullopt;
  std::string Text;
  for (const Expr *Each : List.inits()) {
    const Operand Byte = constant(*Each);
    if (Byte.Is != Operand::Constant)
      return std::nullopt;
    if (!Byte.Offset)
      break;
    Text += static_cast<char>(Byte.Offset);
  }
  if (!StringRef(Text).contains("kernel"))
    return std::nullopt;
  M.Literals.push_back({text(Text), false, {{0, location(List.getBeginLoc())}}});
  return Operand{Operand::String, M.Literals.back().Text};
}

} // namespace cllint::frontend
