/*
 * Declarations shared between two languages.
 *
 * 1. Open the store.
 * 2. Close it when done; this sentence runs on until it is near the margin.
 */

struct store;

/// Opens a store.
///
///     struct store *s = store_open("data", 0);
///
/// @param path  where it lives
/// @return a handle, or null
extern struct store *store_open(const char *path, int flags);


void store_close(struct store *); // accepts null
                                  // and does nothing with it
_Static_assert(sizeof(int) >= 2,
               "int is too small");

#ifdef __cplusplus
extern "C" {
    int store_sync(struct store *);
}
extern "C" int store_count(void);
#endif
