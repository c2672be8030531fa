try: a
except A, B: b

try:
    run()
except* OSError, errors.Timeout:
    pass

try:
    run()
except (A, B):
    pass
except ConnectionRefusedError, ConnectionResetError, ConnectionAbortedError, TimeoutError:
    pass
