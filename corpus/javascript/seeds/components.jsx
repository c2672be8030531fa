export default function List({ items, loading }) {
  if (loading) return <Spinner />;
  return (
    <>
      {items.length > 0 && <h2>Results</h2>}
      {error && (
        <p role="alert">{error.message}</p>
      )}
      {open ? <Panel /> : null}
      {wide
        ? (<Table rows={items} columns={visibleColumns} onSelect={select} />)
        : <ul>
            {items.map(item => <li key={item.id}>{item.label}</li>)}
          </ul>}
      <button onClick={() => { close() }}
              hidden={!open || busy}>Close</button>
      <Query>{(data) => (
        <span>{data}</span>
      )}</Query>
    </>
  );
}
const Note = () => <p>A line of text that runs up to the margin, or nearly.</p>;
