abstract class Generics<K extends Comparable<K> & Cloneable, V> {
  Map<K, List<? extends V>> index = new HashMap<>();
  List<@NonNull String> names;

  abstract <T> void drain(Collection<? super T> into, T... items);

  void inspect(Generics<K, V> this, byte raw[]) {}

  public static <A, B> Map<A, B> zipTogether(List<A> firstItems, List<B> others)
      throws IllegalArgumentException, IllegalStateException {
    return combine(firstItems,
                   others);
  }
}
