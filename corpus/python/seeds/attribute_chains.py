rows = session.query(Item).filter(Item.active).order_by(Item.name).limit(10).fetch_all()
rows = (
    table.select("a", "b")
    .where(size > 1)
    # newest first
    .order_by("-created")[0]
    .values()
)
rows = (table.
        select().
        first())
rows = table.select(
    "a"
).where(
    b=1,
).all()
text = source \
    .strip() \
    .lower()
(self.config.network).proxy.port = (1).real
application.settings.network.proxy.credentials.storage.location.directory.name = folder
print((a + b).bit_length(), "x".join(parts).upper(), [].copy())
