text = f'{'\n'.join(a)} {'\t'} {'b'}'
log(f'{'\n'.join(a)} {'\t'} {'b'}' " more", level)
