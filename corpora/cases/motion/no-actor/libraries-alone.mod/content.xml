<content id="empty"/>
