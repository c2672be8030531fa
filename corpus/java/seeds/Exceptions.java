class Exceptions {
  synchronized void copy(Path from, Writer out) throws IOException {
    try (Reader in = open(from); out) {
      in.transferTo(out);
    } catch (FileNotFoundException | SecurityException e) {
      throw new UncheckedIOException("cannot read " + from + " at this time", e);
    } finally {
      synchronized (lock) { busy = false; }
    }
    try { out.flush(); }
    catch (final Exception ignored) { /* Best effort. */ }
  }
}
