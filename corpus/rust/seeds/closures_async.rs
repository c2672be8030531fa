fn closures(items: Vec<u8>) {
    let nop = || {};
    let add = |a, b: u8| (a + b);
    let typed = move |&(x, _): &(u8, u8)| -> u8 { x };
    let curry = |a| |b| { a + b };
    (|| ())();
    items.iter().for_each(|item| {
        // one at a time
        touch(item);
    });
    items.iter().fold(initial_accumulator, |accumulator, element| accumulator * 31 + element + 1000);
    either(|
        left,
        right
    | left, |e|
        match e { 0 => 1, _ => 2 });
}

pub async fn fetch(client: &Client) -> Result<u8, Error> {
    let idle = async {};
    spawn(async move {
        idle.await
    });
    let body = client.get("/").await?
        .body() // may be slow
        .await;
    Ok((body).await + const { 1 + 1 })
}
