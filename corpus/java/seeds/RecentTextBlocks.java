non-sealed class RecentTextBlocks extends Base {
  String joined = """
      a \
      b\s"quoted" \"\"\"
      """.strip() + """
  """;

  void show() { print("""
    kept""", 1); }
}
