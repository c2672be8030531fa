-- No URL in the state holds a user, a password or a query. The functions are those of database.cc.
UPDATE pins SET spec = storable_target(spec) WHERE spec LIKE '%://%';
UPDATE health SET reason = without_credentials(reason);
