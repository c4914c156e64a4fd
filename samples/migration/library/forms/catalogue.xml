<Form name="catalogue">
  <Records>
    <Record name="criteria">
      <Column name="title" default="tides"/>
    </Record>
  </Records>
  <Services>
    <Service name="find_books" verb="POST" url="/books/search" input="criteria"/>
  </Services>
  <Layout>
    <Action call="find_books"><Caption>Find books</Caption></Action>
    <BarcodeReader port="1"/>
  </Layout>
</Form>
