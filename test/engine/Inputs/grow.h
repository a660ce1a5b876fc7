static void grow(size_t Size) { Largest = Size; }
