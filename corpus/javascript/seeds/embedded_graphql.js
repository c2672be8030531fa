const query = gql`
  query GetUser($id:ID!,$first:Int=10 $tags:[String!]) {
    user(id:$id){ id,fullName ...Avatar @include(if:true)

      # newest first
      recent:posts(first:$first,order:{by:DATE}) { ... on Post{title} }
    }
  }
  ${avatarFragment}

  ${other}
`;
graphql`fragment Avatar on User{url(size:64,alt:"a b")}`;
graphql(schema, `mutation { like(id: 1) { count } }`);
const types = /* GraphQL */ `
  """
  A person.
  """
  type User implements Node&Named{ id:ID! }
  union Hit=User|Post
  enum Order{DATE NAME}
`;
gql``;
gql`${only}`;
