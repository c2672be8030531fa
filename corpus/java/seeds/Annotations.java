@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@interface Route {
  String path() default "/";
  int[] codes() default {200, 204};
}

@Route(path = "/boats", codes = {200})
class Annotations {
  @Inject @Named("primary") Store store;

  /**
   * Finds a boat.
   *
   * @param id its number
   */
  @SuppressWarnings("unchecked")
  Boat find(@Param(name = "id", required = true) long id, @Nullable char flag) {
    return store.get(id);
  }
}
