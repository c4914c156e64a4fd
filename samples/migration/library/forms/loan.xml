<Form name="loan">
  <Records>
    <Record name="lending">
      <Column name="book" default="B-52"/>
      <Column name="days" default="14"/>
    </Record>
  </Records>
  <Services>
    <Service name="load_branches" verb="GET" url="/branches" auto="true"/>
    <Service name="lend_book" verb="POST" url="/loans" input="lending"/>
  </Services>
  <Layout>
    <Action call="lend_book"><Caption>Lend book</Caption></Action>
  </Layout>
</Form>
