using System.Data;

namespace Snippets;

public static class SqlCases
{
    public static void Find(IDbCommand command, string name)
    {
        command.CommandText = "select * from people where name = '" + name + "'";
    }

    public static void All(IDbCommand command)
    {
        command.CommandText = "select * from people";
    }
}
