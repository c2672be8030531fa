if ready: start()
if (ready):
    start()
elif ((waiting)): pass
elif not (done or failed):
    wait(); retry()
# nothing left to try
else:
    stop()

if (request.is_authenticated and
        request.method in ("GET", "HEAD")):
    serve()
if (
    size > limit
    or (count := len(items)) == 0
):
    if nested:
        pass
    else: pass
if current_user.has_permission(required_permission) and not resource.is_locked_for_edit:
    edit()
if a and \
   b:
    pass
assert ready
assert (size > 0), ("empty")
assert all(
    checks
), "one of the checks that were registered for this stage of the run did not succeed"
