module org.example.harbour {
  requires transitive java.sql;
  requires static java.compiler;
  exports org.example.harbour to org.example.app, org.example.test;
  opens org.example.harbour.model;
  uses org.example.harbour.Gauge;
  provides org.example.harbour.Gauge with org.example.harbour.Radar;
}
