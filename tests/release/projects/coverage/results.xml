<testsuite name="mail">
  <testcase name="TC-1"/>
  <testcase name="TC-2"/>
  <testcase name="TC-3"/>
</testsuite>
