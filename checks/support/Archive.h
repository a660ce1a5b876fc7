// A compact byte form for plain data. A type takes part by having a `fields(Archive &, Type &)`
// overload that names its members once, for both directions. Given a project's root, the form is
// the same wherever the project lies.
#pragma once

#include "support/Portable.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <vector>

namespace cllint {

template <typename T>
concept Sequence = requires(T Items) { Items.resize(size_t{}); };

template <typename T>
concept Keyed = requires { typename T::key_type; };

/// Bytes that are no text, and so are stored as they are.
struct Blob {
  std::string Bytes;
};

template <typename Archive, typename T, size_t N>
void fields(Archive &Each, std::array<T, N> &All) {
  for (T &Item : All)
    Each(Item);
}

template <typename Archive, typename A, typename B> void fields(Archive &Each, std::pair<A, B> &P) {
  Each(P.first, P.second);
}

template <typename Archive, typename T> void fields(Archive &Each, std::optional<T> &Maybe) {
  bool Present = Maybe.has_value();
  Each(Present);
  if (Present)
    Each(Maybe ? *Maybe : Maybe.emplace());
}

class Writer {
public:
  explicit Writer(llvm::StringRef Root = "") : Root(Root) {}
  template <typename... Types> void operator()(const Types &...Values) { (put(Values), ...); }
  std::string Bytes;

private:
  template <typename T> void put(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      if (static_cast<uint64_t>(Value) < 0x40)
        return Bytes.push_back(static_cast<char>(Value));
      uint8_t Encoded[10];
      Bytes.append(Encoded, Encoded + llvm::encodeSLEB128(static_cast<int64_t>(Value), Encoded));
    } else if constexpr (std::is_same_v<T, std::string>) {
      const std::optional<std::string> Marked = markRoot(Value, Root);
      append(Marked ? *Marked : Value);
    } else if constexpr (std::is_same_v<T, Blob>) {
      append(Value.Bytes);
    } else if constexpr (Sequence<T> || Keyed<T>) {
      put(Value.size());
      for (const typename T::value_type &Item : Value)
        put(Item);
    } else {
      fields(*this, const_cast<T &>(Value));
    }
  }

  void append(llvm::StringRef Text) {
    put(Text.size());
    Bytes += Text;
  }

  const llvm::StringRef Root;
};

class Reader {
public:
  explicit Reader(llvm::StringRef Bytes, llvm::StringRef Root = "") : Left(Bytes), Root(Root) {}
  template <typename... Types> void operator()(Types &...Values) { (get(Values), ...); }
  /// True if all the bytes were read, and none was missing.
  bool isDone() const { return !Broken && Left.empty(); }

private:
  int64_t number() {
    // Most are small.
    if (!Left.empty() && *Left.bytes_begin() < 0x40)
      return std::exchange(Left, Left.drop_front()).front();
    unsigned Size = 0;
    const char *Error = nullptr;
    const int64_t Value = llvm::decodeSLEB128(Left.bytes_begin(), &Size, Left.bytes_end(), &Error);
    Broken |= Error != nullptr;
    Left = Left.substr(Size);
    return Value;
  }

  /// Every item takes a byte at least, which bounds what damaged input can ask for.
  size_t length() {
    const uint64_t Length = number();
    Broken |= Length > Left.size();
    return Broken ? 0 : Length;
  }

  llvm::StringRef text() {
    const size_t Length = length();
    return std::exchange(Left, Left.drop_front(Length)).take_front(Length);
  }

  template <typename T> void get(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Value = static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
      Value = text();
      if (!Root.empty())
        restoreRoot(Value, Root);
    } else if constexpr (std::is_same_v<T, Blob>) {
      Value.Bytes = text();
    } else if constexpr (Keyed<T>) {
      for (size_t Count = length(); Count; --Count) {
        typename T::key_type Key;
        get(Key);
        if constexpr (requires { Value[Key]; })
          get(Value[Key]);
        else
          Value.insert(std::move(Key));
      }
    } else if constexpr (Sequence<T>) {
      Value.resize(length());
      for (typename T::value_type &Item : Value)
        get(Item);
    } else {
      fields(*this, Value);
    }
  }

  llvm::StringRef Left;
  const llvm::StringRef Root;
  bool Broken = false;
};

template <typename T> std::string serialize(const T &Value, llvm::StringRef Root = "") {
  Writer Out(Root);
  Out(Value);
  return std::move(Out.Bytes);
}

template <typename T>
std::optional<T> deserialize(llvm::StringRef Bytes, llvm::StringRef Root = "") {
  T Value;
  Reader In(Bytes, Root);
  In(Value);
  return In.isDone() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace cllint
