/**No space.
 * <p>A {@link java.util.Map#get(Object) lookup} and {@code a<b}.
 * <ul><li>one
 *     <li>two</li>
 * </ul>
 * <pre>{@code
 *   if (a) {
 *       b( );
 *   }
 * }</pre>
   No star.
 * @param <T>   the item
 * @see "Tides"
 */
class Javadoc<T> {
  /***/
  int a;

  /** {@return the size} */ int size() { return 0; }

  /**
   * {@snippet lang=java :
   *   run(); // @highlight
   * }
   *
   *
   * @throws Error when
   *   it fails
   **/
  @Deprecated
  void run() {}

  /// # Markdown
  ///
  /// - one
  ///   1. [String]
  ///
  /// ```
  /// stop( );
  /// ```
  void stop() {}
}
