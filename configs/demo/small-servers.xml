<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Small Servers</title>
    <link>https://servers.example.org/</link>
    <description>A made-up blog, for the aiflow demo.</description>
    <item>
      <title>A backup is only as good as its last restore</title>
      <link>https://servers.example.org/restore-drill</link>
      <description>A monthly timer that restores the newest backup into a scratch folder finds the failures that a green backup job hides.</description>
      <content:encoded><![CDATA[
        <p>A backup job can succeed every night and still save nothing of use: the folder was moved, the key was rotated, or the disk filled halfway through.</p>
        <p>The cure is a drill. Once a month a timer restores the newest archive into a scratch folder, opens the database in it, and compares its row counts with the live ones. It reports success as well as failure, so that silence is a warning too.</p>
        <p>Time the drill. That figure, not the size of the archive, is how long you will be down.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Why copying a live SQLite file corrupts the backup</title>
      <link>https://servers.example.org/copying-sqlite</link>
      <description>A plain copy can catch the database between two writes and miss its write-ahead log. VACUUM INTO makes a consistent one.</description>
      <content:encoded><![CDATA[
        <p>A copy reads a file from start to end while the service goes on writing, so early pages and late pages may come from different moments. In WAL mode the newest commits are not in the main file at all.</p>
        <p>Ask the database for the copy. <code>VACUUM INTO</code> writes one consistent file while other connections keep working. Run <code>PRAGMA integrity_check</code> on the result before you replace an older backup with it.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Give every systemd service a memory limit</title>
      <link>https://servers.example.org/memory-limits</link>
      <description>With MemoryMax set, a leak restarts one service and leaves the rest of the server running.</description>
      <content:encoded><![CDATA[
        <p>When a small server runs out of memory, the kernel chooses what to end, and it may not choose the service that leaked.</p>
        <p>Watch a service for a week, set <code>MemoryMax</code> to about twice its peak, and add <code>Restart=on-failure</code>. A leak then costs a few seconds of one service, and leaves a line in the journal that says which.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Sponsored: the last server backup tool you will ever need</title>
      <link>https://servers.example.org/sponsor</link>
      <description>An advert, here to be dropped by the mute rule in config.yaml.</description>
    </item>
  </channel>
</rss>
