try: risky()
except: pass

try:
    value = parse(text)
except (ValueError):
    raise
except (KeyError,
        IndexError,) as error:
    raise LookupError(
        "no such entry"
    ) from (error)
except errors.Timeout as error:
    raise RuntimeError("the operation did not finish within the time allowed") from None
else:
    raise (Done())
finally:
    # always runs
    close()

with lock: pass
with (open(path)) as source, open(
    other, "w"
) as target:
    pass
with connect() as (reader, writer), \
     timer():
    pass
with temporary_directory(prefix="build") as directory, changed_directory(directory) as d:
    pass
