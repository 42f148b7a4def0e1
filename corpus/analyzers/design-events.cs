using System;

namespace Snippets;

public class Bell
{
    public event Action<int> Rung;

    public virtual event EventHandler Stopped;

    public int this[DateTime day] => day.Day;

    public void RaiseRung()
    {
        Rung?.Invoke(1);
        Stopped?.Invoke(this, EventArgs.Empty);
    }
}
