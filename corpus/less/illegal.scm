; Rules are queries of a grammar, and Less has none here. Its parser alone says what is legal.
